// The Muon optimiser (Jordan et al. 2024): momentum, with each layer's step made orthogonal so that every
// direction learns at one pace. On these fits it needs about a quarter of Adam's time for the same error.
#pragma once

#include "control/voluntary/net.h"

typedef struct {
    float *momentum;    // [weight_count]
    float *steps[2];    // a layer, and scratch for one
    float *gram, *poly; // squares on a layer's shorter side
} Muon;

Muon muon_create(Scope *scope, const Net *net);
void muon_step(Muon *muon, Net *net, const float *gradient, float rate);
