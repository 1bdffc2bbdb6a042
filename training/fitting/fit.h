// Fits one net for one round. The loss is the squared error in activation plus that in the torque which moves
// the effectors. FANN's own trainers cannot weigh errors so, and leave several times more torque.
#pragma once

#include "training/fitting/backprop.h"
#include "training/fitting/muon.h"
#include "training/sampling/samples.h"

enum { POINTS_A_PASS = 4, MOST_FIT_SPANS = 5 };

// Root-mean-square errors on samples that no fit sees.
typedef struct {
    double activation;
    double task; // of the torque along the effectors' motions, over that of one typical muscle at full force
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
    int *batch;
    Backprop pass;
    float *gradient; // [weight_count]
    Muon muon;
    FannTrainer *fann; // or NULL
    Span memory[2];    // the trainer's, from step to step
    HeldOut sums;      // of squared errors, since last zeroed
    uint64_t seed;
} Fit;

// Its net goes on from the region's, if that has one, which may be narrower.
Fit *fit_create(Scope *scope, const Samples *samples, const Recipe *recipe, Round round, int region,
                NetKind kind, Random random);
Fit *fit_for_testing(Scope *scope, const Samples *samples, int region, NetKind kind, Net *net, int batch);
// Follows each samples_project.
void fit_take_samples(Fit *fit);
void fit_step(Fit *fit);
HeldOut fit_test(Fit *fit);
// All that steps change. Returns how many spans that is.
int fit_state(Fit *fit, Span spans[MOST_FIT_SPANS]);
// About how many floating-point operations a step takes the time of.
double step_cost(const Recipe *recipe, int batch, const int *sizes, int layers);

// Takes every fit to step `until`, on all the ranks. The nets do not depend on who fits them, or where they
// pause.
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

// Sets the errors at the outputs for the first `count` rows of the batch, and adds to `sums`.
DECLARE_KERNEL(find_errors, Fit *fit, int count);
