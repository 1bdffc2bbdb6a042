// Bounded least squares: minimise |x - centre|² + |A x - target|² with low <= x <= high.
// Newton's method on the dual has one unknown a row, so hundreds of muscles cost little.
#pragma once

#include "base/lanes.h"
#include "base/scope.h"

typedef struct {
    double multiple;
    const double *row;
} ScaledRow;

typedef struct {
    int rows, columns;
    const int *start, *row; // A by columns: column j is entries start[j] to start[j + 1]
    double *value;
    double *target;              // [rows]
    double *centre, *low, *high; // [columns]; `high` starts at 1
    double *x;                   // the answer
    double tolerance;            // of the residual; 0 solves to rounding
    double *residual;            // target - A x. It starts the next solve; zero it for a cold start.

    // The solver takes the rows in its own order, the emptiest first, which keeps the factor sparse.
    int *place;      // [rows]
    int *entry, *at; // a column's entries in that order, and their places
    int *first_term; // [rows]: the first earlier one that shares a column with it
    int stride;      // of the two matrices, which hold their upper triangles
    double *ordered; // beside `entry`: the value
    double *dual, *gradient, *step, *pivots, *hessian, *factor;
    double *unclipped, *along; // [columns]
    bool *counted;             // [columns]: whether the Hessian holds it
    ScaledRow *terms;
} LeastSquares;

// Keeps `start` and `row`; the caller fills in the numbers before each solve.
LeastSquares *least_squares_create(Scope *scope, int rows, int columns, const int *start, const int *row);
// False if the iteration limit came first; x is then the best so far.
bool least_squares_solve(LeastSquares *problem);

// Solves a symmetric positive-definite system in place, from the lower triangle of a row-major matrix.
bool cholesky_solve(double *matrix, double *vector, int size);
// The two halves of that, for several vectors.
bool cholesky_factor(double *matrix, int size);
void cholesky_substitute(const double *factor, double *vector, int size);

// Sets `step` from `hessian` and `gradient`.
DECLARE_KERNEL(solve_hessian, LeastSquares *problem);
