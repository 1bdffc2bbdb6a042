// The covariance matrix adaptation evolution strategy (CMA-ES), which minimises a cost that has no gradient.
// The equations and the default constants are those of Hansen (2016), "The CMA Evolution Strategy: A
// Tutorial", with positive weights. The same seed and costs give the same points, so every rank can run it,
// and a journal of costs can replay it.
#pragma once

#include "base/random.h"
#include "base/scope.h"

typedef struct {
    int dimension, population, parents;
    int generation;
    Random random;
    double *weights;          // [parents], which sum to 1
    double effective_parents; // 1 over the sum of their squares
    double *mean;             // [dimension]
    double step_size;
    double *covariance; // [dimension][dimension]
    double *axes;       // [dimension][dimension]: its eigenvectors, as columns
    double *lengths;    // [dimension]: the roots of its eigenvalues
    double *step_path;  // [dimension]: the mean's recent moves, whitened
    double *shape_path; // [dimension]: the same, as they were
    double *normals;    // [population][dimension]: the generation's standard normal draws
    double *offsets;    // [population][dimension]: those, shaped by the covariance
    double *points;     // [population][dimension]
    size_t *order;      // [population]
    double *scratch;    // [dimension][dimension]
    void *eigen;        // GSL's workspace
} Cmaes;

// It starts round the origin, with a standard deviation of 1 each way. A population of 0 is the usual one.
Cmaes *cmaes_create(Scope *scope, int dimension, int population, uint64_t seed);
// Draws the next generation's `points`.
void cmaes_ask(Cmaes *cmaes);
// Learns from their costs. A NAN counts as the worst.
void cmaes_tell(Cmaes *cmaes, const double *costs);
