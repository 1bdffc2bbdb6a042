#include "base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

// A thread looks for work this often before it sleeps: some milliseconds, which outlast a solver's serial
// parts.
enum { LOOKS = 10000, MOST_THREADS = 4096 };
static const struct timespec NAP = {.tv_nsec = 200000};

struct Workers {
    Job job;
    void *context;
    int count;
    atomic_int unclaimed, unfinished, sleepers, numbered;
    atomic_bool ending;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t *threads; // [started]
    int started;
};

// A claim holds the round open, so the job is read only after it.
static bool run_one(Workers *workers, int worker) {
    int left = workers->unclaimed;
    while (left > 0 && !atomic_compare_exchange_weak(&workers->unclaimed, &left, left - 1)) {
    }
    if (left <= 0)
        return false;
    workers->job(workers->context, workers->count - left, worker);
    workers->unfinished--;
    return true;
}

static void *serve(void *argument) {
    Workers *workers = argument;
    int worker = ++workers->numbered;
    for (int looks = 0; !workers->ending;) {
        if (run_one(workers, worker)) {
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
    threads = threads < 1 ? 1 : threads > MOST_THREADS ? MOST_THREADS : threads;
    workers->threads = NEW(scope, pthread_t, threads - 1);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->wake, NULL);
    scope_defer(scope, dismiss, workers);
    while (workers->started < threads - 1 &&
           pthread_create(&workers->threads[workers->started], NULL, serve, workers) == 0)
        workers->started++;
    return workers;
}

void workers_run(Workers *workers, int count, Job job, void *context) {
    workers->job = job;
    workers->context = context;
    workers->count = count;
    workers->unfinished = count;
    workers->unclaimed = count;
    if (workers->sleepers && count > 1)
        wake_all(workers);
    while (run_one(workers, 0)) {
    }
    for (int looks = 0; workers->unfinished; looks += looks < LOOKS)
        looks < LOOKS ? sched_yield() : nanosleep(&NAP, NULL);
}
