// One step's forward dynamics, (M + h D) Δv = h τ, for the mass matrix M, the timestep h, the dofs' implicit
// dampers D and the net torques τ. It is solved in two halves, and contact and loops add their forces
// between.
#pragma once

#include "body/skeleton/mass.h"

typedef struct {
    MassSolver *solver;
    Dynamics *dynamics;
    double *added_inertia; // [dof_count]: h D
    double *change;        // [dof_count]: Δv, as mass_reduce leaves it until mass_expand has run
} ForwardDynamics;

ForwardDynamics *forward_create(Scope *scope, const MassLayout *layout);
// The first half. `dampers` is [dof_count].
void forward_reduce(ForwardDynamics *forward, const Pose *pose, Vec3 gravity, const Loads *loads,
                    const double *dampers, double timestep);
