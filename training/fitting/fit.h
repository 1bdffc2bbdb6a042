// Fits one net for one round. The loss is the squared error in activation plus that in how the activations
// move the body. FANN's own trainers cannot weigh errors so, and leave several times more torque.
#pragma once

#include "training/fitting/backprop.h"
#include "training/fitting/soap.h"
#include "training/sampling/samples.h"

// A step's batch is cut into shards of this many samples, whose gradients can be found apart.
enum { SHARD_ROWS = 128 };
enum { POINTS_A_PASS = 4, FIRST_MEMORY_SPAN = 3, MOST_FIT_SPANS = FIRST_MEMORY_SPAN + MOST_NET_LAYERS };

// Root-mean-square errors on samples that no fit sees.
typedef struct {
    double activation;
    double task; // in how they move the body, over the effect of one typical muscle at full force
} HeldOut;

typedef struct {
    void *data;
    size_t size;
} Span;

typedef struct FannTrainer FannTrainer;

typedef struct {
    const Samples *samples;
    int region;
    NetKind kind;
    Net *net;
    Round round;
    int32_t step;     // a minibatch, or an epoch of FANN's
    HeldOut *curve;   // the caller's, with POINTS_A_PASS for each pass
    float task_scale; // brings a typical muscle's task gain to one
    Soap soaps[MOST_NET_LAYERS];
    FannTrainer *fann;            // or NULL
    Span memory[MOST_NET_LAYERS]; // the trainer's, from step to step: a layer's each, or else FANN's two
    uint64_t seed;
} Fit;

// A thread's room for one shard.
typedef struct {
    int samples[SHARD_ROWS];
    Backprop pass;
    HeldOut sums; // of squared errors, since last zeroed
} Shard;

// Its net goes on from the region's, if that has one, which may be narrower.
Fit *fit_create(Scope *scope, const Samples *samples, const Recipe *recipe, Round round, int region,
                NetKind kind, Random random);
// Follows each samples_project.
void fit_take_samples(Fit *fit);
// It suits any of the fits.
Shard *shard_create(Scope *scope, Fit *const *fits, int count);
// That of one shard of the present step. `gradient` is [weight_count].
void fit_find_gradient(const Fit *fit, int index, Shard *shard, float *gradient);
// Those of the present step.
double fit_learning_rate(const Fit *fit);
float fit_task_weight(const Fit *fit);
// Needs only the fit's samples, region, kind and net, and fit_take_samples.
HeldOut fit_test(const Fit *fit, Shard *shard);
// All that steps change. Returns how many spans that is.
int fit_state(Fit *fit, Span spans[MOST_FIT_SPANS]);
// About how many floating-point operations a step takes the time of.
double step_cost(const Recipe *recipe, int batch, const int *sizes, int layers);

// Takes the fits, which are all at one step, to step `until` on all the ranks. The nets do not depend on who
// fits them, or where they pause.
void fit_together(const Executor *executor, const Recipe *recipe, Fit *const *fits, int count, int until);

typedef int16_t ShortLanes __attribute__((vector_size(16), aligned(2), may_alias));

static inline IntLanes widen(const int16_t *answers, int block) {
    return __builtin_convertvector(((const ShortLanes *)answers)[block], IntLanes);
}
static inline Lanes widen_activations(const int16_t *answers, int block) {
    return __builtin_convertvector(widen(answers, block), Lanes) * (1.0f / FULL_ACTIVATION);
}
static inline Lanes widen_gains(const int16_t *gains, int block) {
    return (Lanes)(widen(gains, block) * 65536);
}

// Sets the errors at the shard's outputs, and adds to its `sums`.
DECLARE_KERNEL(find_errors, const Fit *fit, Shard *shard);
// Rounds the values so that such sums are exact, and so the same in any order.
DECLARE_KERNEL(add_exactly, double *sums, const float *values, int count);
