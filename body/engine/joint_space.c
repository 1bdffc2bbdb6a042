// Forward dynamics in the free coordinates, so joints and couplers of any shape hold exactly.
#include "body/engine/engine.h"

static void place(Engine *engine, const Pose *pose) {
    (void)engine, (void)pose; // the pose is this engine's whole state
}

static void follow_base(Engine *engine, const Pose *pose, int base, Spatial added) {
    (void)engine, (void)pose, (void)base, (void)added;
}

static int advance(Engine *engine, const Step *step, Pose *pose) {
    (void)engine;
    const ForwardDynamics *forward = step->forward;
    mass_expand(forward->solver, pose, forward->change);
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        pose->speed[d] += forward->change[d];
        pose->q[d] += step->timestep * pose->speed[d];
    }
    return -1;
}

Engine *joint_space_create(Scope *scope) {
    return COPY(scope, Engine, (&(Engine){place, advance, follow_base, true}), 1);
}
