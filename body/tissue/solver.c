#include "body/tissue/solver.h"

Solver *solver_create(Scope *scope, Fem *fem) {
    Solver *solver = NEW(scope, Solver, 1);
    *solver = (Solver){.fem = fem,

                       .positions = fem_rest_positions(scope, fem),
                       .trial = fem_vector(scope, fem),
                       .direction = fem_vector(scope, fem),
                       .gradient = fem_vector(scope, fem),
                       .trial_gradient = fem_vector(scope, fem),
                       .eased = fem_vector(scope, fem),
                       .reduced = fem_vector(scope, fem)};
    for (int i = 0; i < REMEMBERED_STEPS; i++)
        solver->secants[i] =
            (Secant){fem_vector(scope, fem), fem_vector(scope, fem), fem_vector(scope, fem), 0};
    Scope *scratch = scope_child(scope);
    Sparse stiffness = fem_stiffness(scratch, fem);
    solver->factor = factor_create(scope, &stiffness);
    scope_destroy(scratch);
    return solver;
}

int solver_minimise(Solver *solver, double tolerance, int most_iterations) {
    int iterations;
    PICK_KERNEL(solver_iterate)(solver, tolerance, most_iterations, &iterations);
    return iterations;
}
