#include "body/skeleton/forward.h"

ForwardDynamics *forward_create(Scope *scope, const MassLayout *layout) {
    ForwardDynamics *forward = NEW(scope, ForwardDynamics, 1);
    *forward = (ForwardDynamics){mass_solver_create(scope, layout), dynamics_create(scope, layout->skeleton),
                                 NEW(scope, double, layout->skeleton->dof_count),
                                 NEW(scope, double, layout->skeleton->dof_count)};
    return forward;
}

void forward_reduce(ForwardDynamics *forward, const Pose *pose, Vec3 gravity, const Loads *loads,
                    const double *dampers, double timestep) {
    inverse_dynamics(forward->dynamics, pose, NULL, gravity, loads, forward->change);
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        forward->change[d] *= -timestep;
        forward->added_inertia[d] = timestep * dampers[d];
    }
    mass_reduce(forward->solver, pose, forward->dynamics->inertias, forward->added_inertia, forward->change);
}
