#include "control/reflex/long_loop.h"

// At full tone the damping is this many times that at none.
static const double BRACED_DAMPING = 2.7;

LongLoop *long_loop_create(Scope *scope, const Musculature *musculature, double *held, double period) {
    const Skeleton *skeleton = musculature->skeleton;
    int dofs = skeleton->dof_count;
    LongLoop *loop = NEW(scope, LongLoop, 1);
    *loop = (LongLoop){.period = period,
                       .zeros = NEW(scope, Spatial, skeleton->bone_count),
                       .dynamics = dynamics_create(scope, skeleton),
                       .loads = loads_create(scope, skeleton),
                       .acceleration = NEW(scope, double, dofs),
                       .torque = NEW(scope, double, dofs),
                       .multipliers = NEW(scope, float, dofs),
                       .last_multipliers = NEW(scope, float, dofs),
                       .step_sizes = NEW(scope, float, dofs),
                       .sums = NEW(scope, Lanes, dofs),
                       .bounds = NEW(scope, Lanes, 2 * musculature->block_count)};
    loop->loads->held = held;
    return loop;
}

void long_loop_act(LongLoop *loop, const Pose *setpoint, const Pose *predicted, const Muscles *muscles,
                   Reflex *reflex) {
    double damping = loop->damping * lerp(1, BRACED_DAMPING, reflex_bracing(reflex));
    for (int d = 0; d < setpoint->skeleton->dof_count; d++)
        loop->acceleration[d] = square(damping / 2) * (setpoint->q[d] - predicted->q[d]) +
                                damping * (setpoint->speed[d] - predicted->speed[d]);
    Pose still = *setpoint;
    still.velocities = still.biases = loop->zeros;
    inverse_dynamics(loop->dynamics, &still, loop->acceleration, vec3(0, 0, 0), loop->loads, loop->torque);
    PICK_KERNEL(share_torque)(loop, muscles, reflex);
}
