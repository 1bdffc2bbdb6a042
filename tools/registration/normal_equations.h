// A linear least-squares problem that is given one sparse row at a time.
#pragma once

#include "base/scope.h"
#include "base/vec.h"

typedef struct {
    int size;
    double *matrix; // [size][size]
    double *vector; // [size]: the right side, and after the solve the answer
    int *columns;   // of the row in hand
    double *values;
    int count;
} NormalEquations;

// With room for `most` unknowns, and for a row that names each of them twice.
NormalEquations equations_create(Scope *scope, int most);
// Starts a problem in the first `size` unknowns. Terms in later ones are passed over.
void equations_start(NormalEquations *equations, int size);
void equations_term(NormalEquations *equations, int column, double value);
// Three terms, from `column` on.
void equations_terms(NormalEquations *equations, int column, Vec3 values);
// Ends the row in hand: its terms should add up to `target`, within about `deviation`.
void equations_row(NormalEquations *equations, double target, double deviation);
// The answer is zero if there is none.
void equations_solve(NormalEquations *equations);
