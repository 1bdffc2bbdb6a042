// Forward dynamics in the free coordinates, so joints and couplers of any shape hold exactly.
#include "body/engine/engine.h"

typedef struct {
    Engine engine;
    MassSolver *solver;
    Dynamics *dynamics;
    double *added_inertia, *change;
} JointSpace;

static void place(Engine *engine, const Pose *pose) {
    (void)engine, (void)pose; // the pose is this engine's whole state
}

static int advance(Engine *engine, const Step *step, Pose *pose) {
    JointSpace *self = (JointSpace *)engine;
    int count = pose->skeleton->dof_count;
    inverse_dynamics(self->dynamics, pose, NULL, step->gravity, step->loads, self->change);
    for (int d = 0; d < count; d++) {
        self->change[d] *= -step->timestep;
        self->added_inertia[d] = step->timestep * step->dampers[d];
    }
    mass_solve(self->solver, pose, self->dynamics->inertias, self->added_inertia, self->change);
    int singular = self->solver->singular;
    for (int d = 0; d < count && singular < 0; d++) {
        pose->speed[d] += self->change[d];
        pose->q[d] += step->timestep * pose->speed[d];
    }
    return singular;
}

Engine *joint_space_create(Scope *scope, const Model *model) {
    JointSpace *self = NEW(scope, JointSpace, 1);
    *self = (JointSpace){.engine = {place, advance},
                         .solver = mass_solver_create(scope, model->mass),
                         .dynamics = dynamics_create(scope, model->skeleton),
                         .added_inertia = NEW(scope, double, model->skeleton->dof_count),
                         .change = NEW(scope, double, model->skeleton->dof_count)};
    return &self->engine;
}
