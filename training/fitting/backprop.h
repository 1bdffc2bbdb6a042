// A minibatch's way through a net and back.
#pragma once

#include "base/random.h"
#include "control/voluntary/net.h"

// Each layer has a padded row for each of the batch's.
typedef struct {
    Net *net;
    int rows;
    float *values[MOST_NET_LAYERS + 1], *errors[MOST_NET_LAYERS + 1];
} Backprop;

Backprop backprop_create(Scope *scope, Net *net, int rows);
// From the values of layer 0.
void backprop_forward(const Backprop *pass);
// From the errors of the last layer. `gradient` is [weight_count].
void backprop_backward(const Backprop *pass, float *gradient);
// Small random weights to start from.
void net_scatter_weights(Net *net, Random random);

DECLARE_KERNEL(apply_tanh, float *values, int count);
// Multiplies errors by the slope of tanh, given its values.
DECLARE_KERNEL(apply_tanh_slope, float *errors, const float *values, int count);
