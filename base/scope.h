// A scope owns memory and resources, and carries the errors and notes of the work done in it.
// Set-up code allocates with NEW and gives up with fail(), which unwinds to the entry point's CATCH.
// Code that runs in a step takes no scope, so it can do neither.
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Scope Scope;

// A place in a user's file. Line 0 means the file as a whole; no file means no place.
typedef struct {
    const char *file;
    int line;
} Place;

#define NOWHERE ((Place){0})
#define IN_FILE(path) ((Place){(path), 0})
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// The values are the program's exit statuses.
typedef enum { FAULT_NONE, FAULT_RUN, FAULT_INPUT } Fault;

// NULL if memory has run out.
Scope *scope_create(void);
// A scope for scratch memory. It shares its parent's errors and notes, and ends with it at the latest.
Scope *scope_child(Scope *parent);
// A scope with errors of its own, for work that may fail without stopping the rest. It ends with `holder`.
Scope *scope_trial(Scope *holder);
// Runs the deferred calls, newest first, and frees the memory.
void scope_destroy(Scope *scope);
// Has `release(resource)` called when the scope ends, or at once if that cannot be arranged.
void scope_defer(Scope *scope, void (*release)(void *), void *resource);

// Zeroed, and aligned for vector loads.
void *scope_alloc(Scope *scope, size_t count, size_t size) __attribute__((returns_nonnull));
void *scope_copy(Scope *scope, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));
// Makes room for one more item in an array that has only ever grown by this call.
void *scope_grow(Scope *scope, void *items, int count, size_t size) __attribute__((returns_nonnull));
char *scope_format(Scope *scope, const char *format, ...) PRINTF_LIKE(2) __attribute__((returns_nonnull));
char *scope_text(Scope *scope, const char *text, size_t length) __attribute__((returns_nonnull));

#define NEW(scope, type, count) ((type *)scope_alloc(scope, (size_t)(count), sizeof(type)))
#define COPY(scope, type, items, count) ((type *)scope_copy(scope, items, (size_t)(count), sizeof(type)))
// Evaluates to a pointer to a new, zeroed last item. Earlier pointers into the array go stale.
#define APPEND(scope, items, count)                                                                          \
    ((items) = scope_grow(scope, (void *)(items), count, sizeof *(items)), &(items)[(count)++])

jmp_buf *scope_exit(Scope *scope);
// Zero at first; control returns here with a non-zero value after a failure.
#define CATCH(scope) setjmp(*scope_exit(scope))

// Refuses the user's input. Say the cause, then the mend.
_Noreturn void fail(Scope *scope, Place place, const char *format, ...) PRINTF_LIKE(3);
// Gives up for a reason that is no fault of the input, such as a full disk.
_Noreturn void fail_run(Scope *scope, Place place, const char *format, ...) PRINTF_LIKE(3);
// Ends any error from here on with a line of advice; NULL stops that.
void scope_advise(Scope *scope, const char *advice);
Fault scope_fault(const Scope *scope);
const char *scope_error(const Scope *scope);

// Records a file that the work reads, so that none of its results replaces it.
void scope_add_input(Scope *scope, const char *path);
// NULL past the last.
const char *scope_input(const Scope *scope, int index);

// Something that the user should know, but that does not stop the work.
void note(Scope *scope, Place place, const char *format, ...) PRINTF_LIKE(3);
// The oldest note not yet taken, or NULL.
const char *scope_take_note(Scope *scope);
