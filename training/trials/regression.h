// The change to some nets' last layers that best takes away the errors that were seen, by ridge regression.
#pragma once

#include "control/voluntary/controller.h"

// One net's place in a row, which has its last hidden layer's values, 1 for the bias, and then how its
// outputs would move each error.
typedef struct {
    float *weights;
    int features, outputs;
    int row_at, change_at;
} LastLayer;

// A row for each posture starts with the errors, three an effector.
typedef struct {
    LastLayer layers[MOST_LIMBS];
    int layer_count, errors;
    int width, weight_count; // of a row, and of all the layers
} Regression;

Regression regression_for(const Controller *controller, int effectors);
// [weight_count]
float *regression_solve(Scope *scope, const Regression *regression, const float *rows, int count);
void regression_apply(const Regression *regression, const float *change, float share);
// The share of a change that would have been best, from the rows of the same postures before and after it.
float regression_best_share(const Regression *regression, const float *before, const float *after, int count);
