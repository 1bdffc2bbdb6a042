// Separable natural evolution strategies (Schaul, Glasmachers and Schmidhuber 2011) round a gait's tuning,
// with mirrored samples. A gait has some 200 constants and a noisy cost, and minutes of trials are far too
// few for CMA-ES to learn their covariance.
#pragma once

#include "base/random.h"
#include "base/scope.h"
#include "control/locomotion/tuning.h"

// It has a dimension for each value of each parameter.
typedef struct {
    GaitTuning start;
    const GaitParameter *parameters;
    int dimension, population; // the second is even
    double *mean;              // [dimension], in spreads from the start
    double *scales;            // [dimension]: of the standard deviations; their geometric mean stays 1
    double *normals;           // [population][dimension]
} GaitSearch;

GaitSearch gait_search_create(Scope *scope, const GaitTuning *start, const GaitParameter *parameters,
                              int population);
// Fills [population] candidates, whose standard deviation is `size` spreads.
void gait_search_ask(GaitSearch *search, double size, Random random, GaitTuning *candidates);
// Moves the mean toward those that cost less, by `rate` times the natural gradient, and returns it.
GaitTuning gait_search_tell(GaitSearch *search, const double *costs, double size, double rate);
