// Fits one net in minibatches. The loss is the squared error in activation plus that in the torque which
// moves the effectors. FANN's own trainers cannot weigh errors so, and leave several times more torque.
#pragma once

#include "base/random.h"
#include "training/muon.h"
#include "training/samples.h"

#include <stdatomic.h>

enum { FIT_BATCH = 128 };

typedef struct {
    const Samples *samples;
    const Region *region;
    NetKind kind;
    Net *net;
    int steps;
    atomic_int step;
    int fitted;       // the samples from here on are held out
    float task_scale; // brings a typical muscle's task gain to one
    float *inputs;    // a sample
    float *values[MOST_NET_LAYERS + 1], *errors[MOST_NET_LAYERS + 1]; // a batch, at each layer
    float *gradient;                                                  // a weight
    Muon muon;
    float task_errors[TASK_ROWS];
    HeldOut sums; // of squared errors, since last zeroed
    uint64_t seed;
} Fit;

Fit *fit_create(const Training *training, const Samples *samples, Region *region, NetKind kind,
                uint64_t stream);
// Goes on until `step` is `until`. The outcome does not depend on where the fit was paused.
void fit_advance(Fit *fit, int until);
HeldOut fit_test(Fit *fit);

// Where a sample's row of the region starts, among rows that are `rows` to a sample.
static inline size_t fit_offset(const Fit *fit, int sample, int rows) {
    return (size_t)sample * (size_t)(rows * fit->samples->width) +
           (size_t)fit->samples->column_of[fit->region->muscles[0]];
}

DECLARE_KERNEL(apply_tanh, float *values, int count);
// Multiplies errors by the slope of tanh, given its values.
DECLARE_KERNEL(apply_tanh_slope, float *errors, const float *values, int count);
// Sets the errors at the outputs for the first `count` rows, and adds to `sums`.
DECLARE_KERNEL(find_errors, Fit *fit, const int *batch, int count);
