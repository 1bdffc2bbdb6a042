#include "base/scope.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { CHUNK_SIZE = 0 }; // a block for each allocation, so that overruns are seen
#else
enum { CHUNK_SIZE = 16384 };
#endif
enum { ALIGNMENT = 32, MESSAGE_SIZE = 2048 };

typedef struct Chunk {
    struct Chunk *next;
} Chunk;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *resource;
} Deferred;

typedef struct {
    Scope *root;
    jmp_buf exit;
    Fault fault;
    char error[MESSAGE_SIZE];
    const char *advice;
    const char **notes;
    int note_count, notes_taken;
    const char **inputs;
    int input_count;
} Report;

struct Scope {
    Report *report;
    Scope *first_child, *next_sibling;
    Scope **link; // what points to it in its parent's list; NULL without a parent
    Chunk *chunks;
    char *spare;
    size_t spare_size;
    Deferred *deferred;
};

Scope *scope_create(void) {
    Scope *scope = calloc(1, sizeof(Scope) + sizeof(Report));
    if (scope) {
        scope->report = (Report *)(scope + 1);
        scope->report->root = scope;
    }
    return scope;
}

static _Noreturn void out_of_memory(Scope *scope) {
    fail_run(scope, NOWHERE, "out of memory; close other programs or use a smaller input");
}

Scope *scope_child(Scope *parent) {
    Scope *scope = malloc(sizeof *scope);
    if (!scope)
        out_of_memory(parent);
    *scope =
        (Scope){.report = parent->report, .next_sibling = parent->first_child, .link = &parent->first_child};
    if (scope->next_sibling)
        scope->next_sibling->link = &scope->next_sibling;
    parent->first_child = scope;
    return scope;
}

static void release_trial(void *scope) {
    scope_destroy(scope);
}

Scope *scope_trial(Scope *holder) {
    Scope *scope = scope_create();
    if (!scope)
        out_of_memory(holder);
    scope_defer(holder, release_trial, scope);
    return scope;
}

static void release_tree(Scope *scope) {
    for (Scope *child = scope->first_child, *next; child; child = next) {
        next = child->next_sibling;
        release_tree(child);
    }
    for (Deferred *call = scope->deferred; call; call = call->next)
        call->release(call->resource);
    for (Chunk *chunk = scope->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    free(scope);
}

void scope_destroy(Scope *scope) {
    if (!scope)
        return;
    if (scope->link)
        *scope->link = scope->next_sibling;
    if (scope->next_sibling)
        scope->next_sibling->link = scope->link;
    release_tree(scope);
}

static char *add_chunk(Scope *scope, size_t size) {
    Chunk *chunk = calloc(1, sizeof(Chunk) + ALIGNMENT + size);
    if (!chunk)
        return NULL;
    chunk->next = scope->chunks;
    scope->chunks = chunk;
    char *start = (char *)(chunk + 1);
    size_t padding = ALIGNMENT - (uintptr_t)start % ALIGNMENT;
#ifdef __SANITIZE_ADDRESS__
    ASAN_POISON_MEMORY_REGION(start + padding + size, ALIGNMENT - padding);
#endif
    return start + padding;
}

static void *try_alloc(Scope *scope, size_t size) {
    if (size + 1 > CHUNK_SIZE / 4)
        return add_chunk(scope, size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!scope->spare || size > scope->spare_size) {
        scope->spare = add_chunk(scope, CHUNK_SIZE);
        scope->spare_size = CHUNK_SIZE;
        if (!scope->spare)
            return NULL;
    }
    scope->spare += size;
    scope->spare_size -= size;
    return scope->spare - size;
}

void *scope_alloc(Scope *scope, size_t count, size_t size) {
    void *memory = count <= PTRDIFF_MAX / 2 / size ? try_alloc(scope, count * size) : NULL;
    if (!memory)
        out_of_memory(scope);
    return memory;
}

void scope_defer(Scope *scope, void (*release)(void *), void *resource) {
    Deferred *call = try_alloc(scope, sizeof *call);
    if (!call) {
        release(resource);
        out_of_memory(scope);
    }
    *call = (Deferred){scope->deferred, release, resource};
    scope->deferred = call;
}

void *scope_copy(Scope *scope, const void *items, size_t count, size_t size) {
    void *copy = scope_alloc(scope, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *scope_grow(Scope *scope, void *items, int count, size_t size) {
    if (count & (count - 1)) // the capacity is the next power of two
        return items;
    void *larger = scope_alloc(scope, count ? 2 * (size_t)count : 1, size);
    return count ? memcpy(larger, items, (size_t)count * size) : larger;
}

char *scope_text(Scope *scope, const char *text, size_t length) {
    return memcpy(scope_alloc(scope, length + 1, 1), text, length);
}

static int format_text(char *out, size_t size, const char *format, va_list arguments) {
    locale_t previous = uselocale(text_locale());
    int length = vsnprintf(out, size, format, arguments);
    uselocale(previous);
    return length < 0 ? 0 : length;
}

char *scope_format(Scope *scope, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)format_text(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = scope_alloc(scope, size, 1);
    va_start(arguments, format);
    format_text(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static void compose(char *out, Place place, const char *format, va_list arguments) {
    int used = 0;
    if (place.file && place.line)
        used = snprintf(out, MESSAGE_SIZE, "%.1000s:%d: ", place.file, place.line);
    else if (place.file)
        used = snprintf(out, MESSAGE_SIZE, "%.1000s: ", place.file);
    format_text(out + used, (size_t)(MESSAGE_SIZE - used), format, arguments);
    // Messages quote users' text, which must not drive a terminal.
    for (char *c = out; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n')
            *c = '?';
}

jmp_buf *scope_exit(Scope *scope) {
    return &scope->report->exit;
}

void scope_advise(Scope *scope, const char *advice) {
    scope->report->advice = advice;
}

static _Noreturn void unwind(Report *report, Fault fault) {
    size_t used = strlen(report->error);
    if (report->advice)
        snprintf(report->error + used, MESSAGE_SIZE - used, "\n%s", report->advice);
    report->advice = NULL;
    report->fault = fault;
    longjmp(report->exit, 1);
}

void fail(Scope *scope, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    compose(scope->report->error, place, format, arguments);
    va_end(arguments);
    unwind(scope->report, FAULT_INPUT);
}

void fail_run(Scope *scope, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    compose(scope->report->error, place, format, arguments);
    va_end(arguments);
    unwind(scope->report, FAULT_RUN);
}

Fault scope_fault(const Scope *scope) {
    return scope->report->fault;
}

const char *scope_error(const Scope *scope) {
    return scope->report->error;
}

void scope_add_input(Scope *scope, const char *path) {
    Report *report = scope->report;
    const char *kept = scope_text(report->root, path, strlen(path));
    *APPEND(report->root, report->inputs, report->input_count) = kept;
}

const char *scope_input(const Scope *scope, int index) {
    return index < scope->report->input_count ? scope->report->inputs[index] : NULL;
}

void note(Scope *scope, Place place, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, place, format, arguments);
    va_end(arguments);
    Report *report = scope->report;
    const char *kept = scope_text(report->root, message, strlen(message));
    *APPEND(report->root, report->notes, report->note_count) = kept;
}

const char *scope_take_note(Scope *scope) {
    Report *report = scope->report;
    return report->notes_taken < report->note_count ? report->notes[report->notes_taken++] : NULL;
}
