#include "training/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

typedef struct {
    Job job;
    void *context;
    int count;
    atomic_int next, finished, workers;
} Pool;

static void *work(void *argument) {
    Pool *pool = argument;
    int worker = atomic_fetch_add(&pool->workers, 1);
    for (int index; (index = atomic_fetch_add(&pool->next, 1)) < pool->count;
         atomic_fetch_add(&pool->finished, 1))
        pool->job(pool->context, index, worker);
    return NULL;
}

void parallel_for(Scope *scope, int threads, int count, Job job, void *context, const Progress *progress,
                  const char *stage, double (*done)(void *context)) {
    Pool pool = {.job = job, .context = context, .count = count};
    pthread_t *handles = NEW(scope, pthread_t, threads);
    int started = 0;
    while (started < threads && started < count && pthread_create(&handles[started], NULL, work, &pool) == 0)
        started++;
    if (!started)
        work(&pool);
    while (progress && pool.finished < count) {
        progress->report(progress->context, stage, done ? done(context) : (double)pool.finished / count);
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    for (int i = 0; i < started; i++)
        pthread_join(handles[i], NULL);
    if (progress)
        progress->report(progress->context, stage, done ? done(context) : 1);
}
