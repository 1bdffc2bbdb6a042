// Least-squares polynomials in many inputs, of which few matter. Terms are chosen greedily, each an earlier
// term times an input (as in Friedman 1991, without the knots).
#pragma once

#include "body/tissue/learned.h"

typedef struct {
    int rows, inputs, outputs;
    const float *x; // inputs by rows; each about zero, with a spread of 1
    const float *y; // outputs by rows
    int seeds;      // how many of the first inputs are terms from the start, so that even powers are found
} Regression;

typedef struct {
    Monomial *terms;
    int term_count;
    float *coefficients; // terms by outputs
} Polynomial;

Polynomial polynomial_fit(Scope *scope, const Regression *data, int most_terms);
