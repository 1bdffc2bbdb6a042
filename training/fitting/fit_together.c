// Each rank keeps to its own nets. Its threads take turns at whichever has most left to do, so that all end
// together.
#include "base/clock.h"
#include "training/fitting/fit.h"

#include <pthread.h>

static const double TURN = 0.05; // seconds

typedef struct {
    Fit *const *fits;
    int count, until;
    double costs[MOST_LIMBS * NET_KINDS]; // of a step
    int owners[MOST_LIMBS * NET_KINDS];
    bool free[MOST_LIMBS * NET_KINDS]; // this rank's, and not in a thread's hands
    double deadline;
    pthread_mutex_t lock;
} Fitting;

static double work_left(const Fitting *fitting, int f) {
    return fitting->costs[f] * max_int(0, fitting->until - fitting->fits[f]->step);
}

// Hands back a fit, unless that is -1, and takes the next if there is time.
static int exchange(Fitting *fitting, int last) {
    int next = -1;
    pthread_mutex_lock(&fitting->lock);
    if (last >= 0)
        fitting->free[last] = true;
    for (int f = 0; f < fitting->count && (last < 0 || wall_clock() < fitting->deadline); f++)
        if (fitting->free[f] && work_left(fitting, f) > (next < 0 ? 0 : work_left(fitting, next)))
            next = f;
    if (next >= 0)
        fitting->free[next] = false;
    pthread_mutex_unlock(&fitting->lock);
    return next;
}

static void take_turns(void *context, int index, int worker) {
    (void)index, (void)worker;
    Fitting *fitting = context;
    for (int f = -1; (f = exchange(fitting, f)) >= 0;) {
        double end = fmin(wall_clock() + TURN, fitting->deadline);
        do
            fit_step(fitting->fits[f]);
        while (fitting->fits[f]->step < fitting->until && wall_clock() < end);
    }
}

// The costliest fit that is left goes to the rank with least to do. No more ranks than fits get any.
static void deal(Fitting *fitting, const Cluster *cluster) {
    double loads[COUNT(fitting->costs)] = {0};
    bool dealt[COUNT(fitting->costs)] = {0};
    for (int i = 0; i < fitting->count; i++) {
        int next = -1, rank = 0;
        for (int f = 0; f < fitting->count; f++) {
            next = !dealt[f] && (next < 0 || fitting->costs[f] > fitting->costs[next]) ? f : next;
            rank = f <= cluster->others && loads[f] < loads[rank] ? f : rank;
        }
        dealt[next] = true;
        loads[rank] += fitting->costs[next];
        fitting->owners[next] = rank;
        fitting->free[next] = rank == cluster->rank;
    }
}

static double all_left(const Fitting *fitting) {
    double left = 0;
    for (int f = 0; f < fitting->count; f++)
        left += work_left(fitting, f);
    return left;
}

void fit_together(const Executor *executor, const Recipe *recipe, Fit *const *fits, int count, int until) {
    Fitting fitting = {.fits = fits, .count = count, .until = until, .lock = PTHREAD_MUTEX_INITIALIZER};
    double left = 0;
    for (int f = 0; f < count; f++) {
        fitting.costs[f] =
            step_cost(recipe, fits[f]->round.batch, fits[f]->net->sizes, fits[f]->net->layer_count);
        left += fitting.costs[f] * fits[f]->round.steps;
    }
    deal(&fitting, &executor->cluster);
    for (double seconds = 0;;) {
        executor->rest(executor->context, WORK_FITTING, left - all_left(&fitting), seconds);
        if ((left = all_left(&fitting)) == 0)
            return;
        double start = wall_clock();
        fitting.deadline = start + executor_slice(executor);
        workers_run(executor->workers, min_int(executor->threads, count), take_turns, &fitting);
        for (int f = 0; f < count; f++) {
            Span spans[MOST_FIT_SPANS];
            for (int i = 0, used = fit_state(fits[f], spans); i < used; i++)
                cluster_share(&executor->cluster, spans[i].data, spans[i].size, fitting.owners[f]);
        }
        seconds = wall_clock() - start;
    }
}
