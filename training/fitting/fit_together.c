// All the nets take each step together. First the threads and ranks share out the shards of the batches, and
// then the layers. The sums between are exact, so it does not matter who does which.
#include "base/clock.h"
#include "training/fitting/fann.h"

#include <string.h>

// What one thread updates: a layer, or all of a net that FANN trains.
typedef struct {
    int fit, layer;
    int first, count; // among its net's weights
    double *sums;     // [count]
} Update;

typedef struct {
    const Executor *executor;
    Fit *const *fits;
    int count, shard_count;                   // fits, and shards of each
    Shard **shards;                           // [threads]
    float *gradients[MOST_LIMBS * NET_KINDS]; // [count][shard_count][weight_count]
    Update updates[MOST_LIMBS * NET_KINDS * MOST_NET_LAYERS];
    int update_count;
    double *sums; // those of all the updates
    int sum_count;
} Fitting;

static int owner_of(const Fitting *fitting, int job) {
    return job % (fitting->executor->cluster.others + 1);
}

static bool is_mine(const Fitting *fitting, int job) {
    return owner_of(fitting, job) == fitting->executor->cluster.rank;
}

static float *gradient_of(const Fitting *fitting, int f, int shard) {
    return fitting->gradients[f] + (size_t)shard * (size_t)fitting->fits[f]->net->weight_count;
}

static void find_gradient(void *context, int job, int worker) {
    const Fitting *fitting = context;
    int f = job / fitting->shard_count, shard = job % fitting->shard_count;
    if (is_mine(fitting, job))
        fit_find_gradient(fitting->fits[f], shard, fitting->shards[worker], gradient_of(fitting, f, shard));
}

static void add_gradients(void *context, int job, int worker) {
    (void)worker;
    const Fitting *fitting = context;
    const Update *update = &fitting->updates[job];
    memset(update->sums, 0, sizeof(double) * (size_t)update->count);
    for (int shard = 0; shard < fitting->shard_count; shard++) {
        if (!is_mine(fitting, update->fit * fitting->shard_count + shard))
            continue;
        const float *gradient = gradient_of(fitting, update->fit, shard) + update->first;
        PICK_KERNEL(add_exactly)(update->sums, gradient, update->count);
    }
}

static void update_weights(void *context, int job, int worker) {
    (void)worker;
    const Fitting *fitting = context;
    const Update *update = &fitting->updates[job];
    Fit *fit = fitting->fits[update->fit];
    if (!is_mine(fitting, job))
        return;
    if (fit->fann) {
        fann_trainer_epoch(fit, fit_learning_rate(fit));
        return;
    }
    float *gradient = gradient_of(fitting, update->fit, 0) + update->first;
    for (int i = 0; i < update->count; i++)
        gradient[i] = (float)update->sums[i];
    soap_step(&fit->soaps[update->layer], gradient, fit->step, fit_learning_rate(fit));
}

static float *weights_of(const Fitting *fitting, const Update *update) {
    return fitting->fits[update->fit]->net->weights + update->first;
}

// Each rank adds its own new weights to the others' zeros, which takes one message for all the layers.
static void share_weights(const Fitting *fitting) {
    for (int job = 0; job < fitting->update_count; job++) {
        const Update *update = &fitting->updates[job];
        const float *weights = weights_of(fitting, update);
        for (int i = 0, mine = is_mine(fitting, job); i < update->count; i++)
            update->sums[i] = mine ? weights[i] : 0;
    }
    cluster_add(&fitting->executor->cluster, fitting->sums, fitting->sum_count);
    for (int job = 0; job < fitting->update_count; job++) {
        const Update *update = &fitting->updates[job];
        float *weights = weights_of(fitting, update);
        for (int i = 0; i < update->count; i++)
            weights[i] = (float)update->sums[i];
    }
}

static int64_t points_by(const Fit *fit, int step) {
    return (int64_t)step * POINTS_A_PASS / fit->round.steps;
}

static void extend_curve(void *context, int f, int worker) {
    const Fitting *fitting = context;
    Fit *fit = fitting->fits[f];
    for (int64_t point = points_by(fit, fit->step - 1); point < points_by(fit, fit->step); point++)
        fit->curve[point] = fit_test(fit, fitting->shards[worker]);
}

static void take_step(Fitting *fitting) {
    const Executor *executor = fitting->executor;
    workers_run(executor->workers, fitting->count * fitting->shard_count, find_gradient, fitting);
    workers_run(executor->workers, fitting->update_count, add_gradients, fitting);
    cluster_add(&executor->cluster, fitting->sums, fitting->sum_count);
    workers_run(executor->workers, fitting->update_count, update_weights, fitting);
    if (executor->cluster.others)
        share_weights(fitting);
    for (int f = 0; f < fitting->count; f++)
        fitting->fits[f]->step++;
    workers_run(executor->workers, fitting->count, extend_curve, fitting);
}

// A checkpoint needs it on rank 0.
static void share_memory(const Fitting *fitting) {
    for (int job = 0; job < fitting->update_count; job++) {
        const Fit *fit = fitting->fits[fitting->updates[job].fit];
        for (int i = 0; i < MOST_NET_LAYERS; i++)
            if (fit->fann || i == fitting->updates[job].layer)
                cluster_share(&fitting->executor->cluster, fit->memory[i].data, fit->memory[i].size,
                              owner_of(fitting, job));
    }
}

// The first layers are the smallest, so they come last, to fill the threads' gaps.
static void list_updates(Scope *scope, Fitting *fitting) {
    for (int f = 0; f < fitting->count; f++)
        fitting->sum_count += fitting->fits[f]->net->weight_count;
    double *sums = fitting->sums = NEW(scope, double, fitting->sum_count);
    for (int layer = MOST_NET_LAYERS - 1; layer >= 0; layer--)
        for (int f = 0; f < fitting->count; f++) {
            const Fit *fit = fitting->fits[f];
            if (layer >= (fit->fann ? 1 : fit->net->layer_count))
                continue;
            int count = fit->fann ? fit->net->weight_count : soap_weight_count(&fit->soaps[layer]);
            fitting->updates[fitting->update_count++] =
                (Update){f, layer, (int)(fit->net->layers[layer] - fit->net->weights), count, sums};
            sums += count;
        }
}

static Fitting *fitting_create(Scope *scope, const Executor *executor, Fit *const *fits, int count) {
    Fitting *fitting = NEW(scope, Fitting, 1);
    *fitting = (Fitting){executor, fits, count,
                         fits[0]->fann ? 0 : (fits[0]->round.batch + SHARD_ROWS - 1) / SHARD_ROWS,
                         .shards = NEW(scope, Shard *, executor->threads)};
    for (int t = 0; t < executor->threads; t++)
        fitting->shards[t] = shard_create(scope, fits, count);
    for (int f = 0; f < count; f++)
        fitting->gradients[f] =
            NEW(scope, float, (size_t)fitting->shard_count *(size_t)fits[f]->net->weight_count);
    list_updates(scope, fitting);
    return fitting;
}

void fit_together(const Executor *executor, const Recipe *recipe, Fit *const *fits, int count, int until) {
    Scope *scratch = scope_child(executor->scope);
    Fitting *fitting = fitting_create(scratch, executor, fits, count);
    const Fit *first = fits[0];
    double cost = 0;
    for (int f = 0; f < count; f++)
        cost += step_cost(recipe, first->round.batch, fits[f]->net->sizes, fits[f]->net->layer_count);
    executor_rest(executor, WORK_FITTING, cost * (first->round.steps - (until - first->step)), 0);
    while (first->step < until) {
        double start = wall_clock();
        int from = first->step;
        do
            take_step(fitting);
        while (first->step < until &&
               !cluster_any(&executor->cluster, wall_clock() > start + executor_slice(executor)));
        share_memory(fitting);
        executor_rest(executor, WORK_FITTING, cost * (first->step - from), wall_clock() - start);
    }
    scope_destroy(scratch);
}
