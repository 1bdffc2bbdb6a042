#include "storage/litter.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct Litter {
    const char *path;
    _Atomic(struct Litter *) older;
} Litter;

static _Atomic(Litter *) newest;
static atomic_bool holding;
static atomic_int waiting_signal;

static void remove_path(const char *path) {
    if (unlink(path) != 0)
        rmdir(path);
}

static void release(void *resource) {
    Litter *litter = resource;
    remove_path(litter->path);
    _Atomic(Litter *) *link = &newest;
    while (*link != litter)
        link = &(*link)->older;
    *link = litter->older;
}

void litter_add(Scope *scope, const char *path) {
    Litter *litter = NEW(scope, Litter, 1);
    litter->path = path;
    litter->older = newest;
    newest = litter;
    scope_defer(scope, release, litter);
}

static void end_by_signal(int number) {
    waiting_signal = number;
    if (holding)
        return;
    for (Litter *litter = newest; litter; litter = litter->older)
        remove_path(litter->path);
    signal(number, SIG_DFL);
    raise(number);
}

// A signal that the caller ignores, as nohup does, stays ignored.
void litter_catch_signals(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = end_by_signal, .sa_flags = SA_RESTART},
                      NULL);
    }
}

void litter_hold_signals(bool held) {
    holding = held;
    if (!held && waiting_signal)
        end_by_signal(waiting_signal);
}
