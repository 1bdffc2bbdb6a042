#include "base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 32,
    LOOKS =
        10000, // for work before a thread sleeps: some milliseconds, which outlast a solver's serial parts
};

struct Workers {
    void (*job)(void *context, int index);
    void *context;
    int count;
    atomic_int unclaimed, unfinished, sleepers;
    atomic_bool ending;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t threads[MOST_THREADS];
    int started;
};

// A claim holds the round open, so the job is read only after it.
static bool run_one(Workers *workers) {
    int left = workers->unclaimed;
    while (left > 0 && !atomic_compare_exchange_weak(&workers->unclaimed, &left, left - 1)) {
    }
    if (left <= 0)
        return false;
    workers->job(workers->context, workers->count - left);
    workers->unfinished--;
    return true;
}

static void *serve(void *argument) {
    Workers *workers = argument;
    for (int looks = 0; !workers->ending;) {
        if (run_one(workers)) {
            looks = 0;
        } else if (++looks < LOOKS) {
            sched_yield();
        } else {
            pthread_mutex_lock(&workers->lock);
            workers->sleepers++;
            while (!workers->unclaimed && !workers->ending)
                pthread_cond_wait(&workers->wake, &workers->lock);
            workers->sleepers--;
            pthread_mutex_unlock(&workers->lock);
            looks = 0;
        }
    }
    return NULL;
}

static void wake_all(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    pthread_cond_broadcast(&workers->wake);
    pthread_mutex_unlock(&workers->lock);
}

static void dismiss(void *resource) {
    Workers *workers = resource;
    workers->ending = true;
    wake_all(workers);
    for (int i = 0; i < workers->started; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->wake);
    pthread_mutex_destroy(&workers->lock);
}

Workers *workers_create(Scope *scope, int threads) {
    cpu_set_t cores;
    if (threads <= 0 && sched_getaffinity(0, sizeof cores, &cores) == 0)
        threads = CPU_COUNT(&cores);
    Workers *workers = NEW(scope, Workers, 1);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->wake, NULL);
    scope_defer(scope, dismiss, workers);
    while (workers->started < threads - 1 && workers->started < MOST_THREADS &&
           pthread_create(&workers->threads[workers->started], NULL, serve, workers) == 0)
        workers->started++;
    return workers;
}

void workers_run(Workers *workers, int count, void (*job)(void *context, int index), void *context) {
    workers->job = job;
    workers->context = context;
    workers->count = count;
    workers->unfinished = count;
    workers->unclaimed = count;
    if (workers->sleepers && count > 1)
        wake_all(workers);
    while (run_one(workers)) {
    }
    while (workers->unfinished)
        sched_yield();
}
