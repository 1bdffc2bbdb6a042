// Bounded least squares: minimise |x - centre|² + |A x - target|² with low <= x <= 1.
// Newton's method on the dual has one unknown a row, so hundreds of muscles cost little.
#pragma once

#include "base/scope.h"

typedef struct {
    int rows, columns;
    const int *start, *row; // A by columns: column j is entries start[j] to start[j + 1], with rows rising
    double *value;
    double *target;       // a row
    double *centre, *low; // a column
    double *x;            // the answer
    double *residual;     // target - A x. It starts the next solve; zero it for a cold start.
    double *unclipped, *along, *step, *gradient, *hessian;
} LeastSquares;

// Keeps `start` and `row`; the caller fills in the numbers before each solve.
LeastSquares *least_squares_create(Scope *scope, int rows, int columns, const int *start, const int *row);
// False if the iteration limit came first; x is then the best so far.
bool least_squares_solve(LeastSquares *problem);

// Solves a symmetric positive-definite system in place, from the lower triangle of a row-major matrix.
bool cholesky_solve(double *matrix, double *vector, int size);
