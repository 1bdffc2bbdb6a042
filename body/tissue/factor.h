// An approximate inverse of a sparse, symmetric, positive definite matrix: its LDL factor in single
// precision, less the smallest entries. It solves for four right-hand sides at once.
#pragma once

#include "base/lanes.h"
#include "base/workers.h"

// Row i runs from starts[i] to before starts[i + 1].
typedef struct {
    int size, *starts, *columns;
    double *values;
} Sparse;

typedef struct {
    int column;
    float value;
} FactorEntry;

// Unknowns are ordered as branches of the elimination tree, which do not depend on one another, then its
// trunk.
typedef struct {
    int size, branch_count;
    int *branch_starts; // the last is the trunk's
    int *order;         // the matrix's row for each unknown
    int *lower_starts, *upper_starts;
    int *trunk_starts; // a row of `lower`: its first entry in the trunk's columns
    FactorEntry *lower, *upper;
    float *per_diagonal;
    Quad *work;
    const Quad *given;
    Quad *result;
} Factor;

// The matrix holds both triangles.
Factor *factor_create(Scope *scope, const Sparse *matrix);
// `result` may be `given`.
void factor_solve(Factor *factor, Workers *workers, const Quad *given, Quad *result);

DECLARE_KERNEL(factor_substitute, Factor *factor, Workers *workers);
