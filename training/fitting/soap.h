// The SOAP optimiser (Vyas et al. 2024), for one layer: Adam, along the principal axes of the gradient's rows
// and of its columns, so that every direction learns at one pace.
#pragma once

#include "control/voluntary/net.h"

typedef struct {
    float *weights;
    int sizes[2]; // its rows and its padded columns
    float share;  // of the learning rate
    // These are the parts of `memory`, which is all that lasts from step to step.
    float *mean, *squares; // running means of the gradient along the axes, and of its square
    float *covariances[2]; // a square for each of the two sizes
    float *axes[2];        // the same, with an axis in each row
    float *memory;
    int memory_count;
    float *scratch;
} Soap;

Soap soap_create(Scope *scope, const Net *net, int layer, int batch);
// `gradient` is the layer's, and is overwritten. Steps count from 0.
void soap_step(const Soap *soap, float *gradient, int step, double rate);

// Turns gradients into Adam's steps.
DECLARE_KERNEL(apply_adam, float *gradient, float *mean, float *squares, int count);

static inline int soap_weight_count(const Soap *soap) {
    return soap->sizes[0] * soap->sizes[1];
}
