// Functions of one variable, as joints, couplers and moving path points use them.
#pragma once

#include "base/scope.h"

typedef enum {
    FUNCTION_LINEAR,
    FUNCTION_POLYNOMIAL,
    FUNCTION_PIECEWISE_LINEAR,
    FUNCTION_SPLINE,         // cubic, with Forsythe, Malcolm and Moler's end conditions: OpenSim's SimmSpline
    FUNCTION_NATURAL_SPLINE, // cubic, straight at both ends
    FUNCTION_SINE,
} FunctionKind;

// Functions through knots go on in a straight line past the first and the last.
typedef struct {
    FunctionKind kind;
    double slope, intercept; // if linear
    int count;
    const double *x,
        *y; // the knots; or in y alone a polynomial's coefficients, highest power first, or a sine's
    const double *second_derivatives; // at the knots
} Function;

// A value with its first two derivatives.
typedef struct {
    double value, slope, second_derivative;
} Jet;

static inline Function function_linear(double slope, double intercept) {
    return (Function){.slope = slope, .intercept = intercept};
}
static inline bool function_is_constant(const Function *f) {
    return f->kind == FUNCTION_LINEAR && f->slope == 0;
}

Function function_polynomial(Scope *scope, const double *coefficients, int count);
// amplitude sin(rate x + phase) + offset
Function function_sine(Scope *scope, double amplitude, double rate, double phase, double offset);
// Fails unless x rises.
Function function_through(Scope *scope, FunctionKind kind, const double *x, const double *y, int count,
                          Place place);
// x -> out * f(in * x), for `in` > 0.
Function function_scaled(Scope *scope, const Function *f, double in, double out);
// f(x) + offset.
Function function_raised(Scope *scope, const Function *f, double offset);

Jet function_curve_at(const Function *f, double x);
// Where it gets to if it keeps its second derivative.
static inline Jet jet_ahead(Jet jet, double step) {
    return (Jet){jet.value + step * (jet.slope + step * jet.second_derivative / 2),
                 jet.slope + step * jet.second_derivative, jet.second_derivative};
}

static inline Jet function_at(const Function *f, double x) {
    return f->kind == FUNCTION_LINEAR ? (Jet){f->slope * x + f->intercept, f->slope, 0}
                                      : function_curve_at(f, x);
}
// The chain rule: f of an inner function.
static inline Jet function_of(const Function *f, Jet inner) {
    Jet outer = function_at(f, inner.value);
    return (Jet){outer.value, outer.slope * inner.slope,
                 outer.second_derivative * inner.slope * inner.slope + outer.slope * inner.second_derivative};
}

// The i for which x[i] <= at < x[i + 1], kept within 0 to count - 2.
int find_interval(const double *x, int count, double at);
