// Minimises a solid's energy by L-BFGS, starting from a stiffness that is factored once.
#pragma once

#include "body/tissue/fem.h"

enum { REMEMBERED_STEPS = 8 };

typedef struct {
    Quad *step, *change, *eased_change; // of the positions, the gradient, and the gradient over the stiffness
    double curvature;                   // step · change
} Secant;

typedef struct {
    Fem *fem;
    Factor *factor;
    Quad *positions; // the caller's first guess, and then the solution
    Quad *trial, *direction, *gradient, *trial_gradient, *eased, *reduced;
    Secant secants[REMEMBERED_STEPS]; // newest first
    int secant_count;
    double scale; // of the inverse stiffness, to fit the newest secant
} Solver;

// At rest. Set the solid's `per_step2` first, to a usual value.
Solver *solver_create(Scope *scope, Fem *fem);
// Goes on until steps stay shorter than `tolerance`, in metres. Returns the count of iterations.
int solver_minimise(Solver *solver, double tolerance, int most_iterations);

DECLARE_KERNEL(solver_iterate, Solver *solver, double tolerance, int most_iterations, int *iterations);
