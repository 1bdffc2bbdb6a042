// Forward dynamics in the free coordinates, so joints and couplers of any shape hold exactly.
#include "body/engine/engine.h"

#include <string.h>

enum { MOST_SWEEPS = 50 };

// One direction of a contact.
typedef struct {
    double *jacobian,
        *response;          // a dof: speed along it for a unit of the dof's; and the reverse, for a newton
    double mobility, force; // the first is speed along it for a newton
} Row;

typedef struct {
    Engine engine;
    MassSolver *solver;
    Dynamics *dynamics;
    double *added_inertia, *change;
    Inertia *inertias; // a bone: a copy for the solver to overwrite
    Row rows[3 * MOST_CONTACTS];
} JointSpace;

static void place(Engine *engine, const Pose *pose) {
    (void)engine, (void)pose; // the pose is this engine's whole state
}

static void prepare_row(JointSpace *self, Row *row, const Pose *pose, int bone, Spatial wrench,
                        double timestep) {
    const Skeleton *skeleton = pose->skeleton;
    memset(row->jacobian, 0, sizeof(double) * (size_t)skeleton->dof_count);
    for (int m = skeleton->links[bone].last_mobility; m >= 0; m = skeleton->mobilities[m].parent)
        row->jacobian[skeleton->mobilities[m].dof] += spatial_dot(pose->motions[m], wrench);
    for (int d = 0; d < skeleton->dof_count; d++)
        row->response[d] = timestep * row->jacobian[d];
    memcpy(self->inertias, self->dynamics->inertias, sizeof(Inertia) * (size_t)skeleton->bone_count);
    mass_solve(self->solver, pose, self->inertias, self->added_inertia, row->response);
    row->mobility = row->force = 0;
    for (int d = 0; d < skeleton->dof_count; d++)
        row->mobility += row->jacobian[d] * row->response[d];
}

// Brings one row's force to what the contact's law gives at the step's end. Returns how far it moved.
static double relax_row(JointSpace *self, const Step *step, const Pose *pose, int index) {
    Contact *contact = &step->contacts[index / 3];
    Row *row = &self->rows[index];
    int axis = index % 3, count = pose->skeleton->dof_count;
    Vec3 direction = mat_column(&contact->axes, axis);
    double speed = -vec_dot(direction, contact->velocity);
    for (int d = 0; d < count; d++)
        speed += row->jacobian[d] * (pose->speed[d] + self->change[d]);
    double damper = axis ? CONTACT_GRIP : contact_damper(step->timestep);
    double spring = axis ? 0 : CONTACT_STIFFNESS * contact->depth,
           limit = CONTACT_FRICTION * row[-axis].force;
    double force = row->force + (spring - damper * speed - row->force) / (1 + damper * row->mobility);
    double more = (axis ? clamp(force, -limit, limit) : fmax(force, 0)) - row->force;
    row->force += more;
    contact->force = vec_step(contact->force, direction, more);
    for (int d = 0; d < count; d++)
        self->change[d] += more * row->response[d];
    return fabs(more);
}

// Projected Gauss-Seidel.
static void solve_contacts(JointSpace *self, const Step *step, const Pose *pose) {
    double moved = INFINITY;
    for (int sweep = 0; sweep < MOST_SWEEPS && moved > 1e-6; sweep++) {
        moved = 0;
        for (int i = 0; i < 3 * step->contact_count; i++)
            moved += relax_row(self, step, pose, i);
    }
}

static int advance(Engine *engine, const Step *step, Pose *pose) {
    JointSpace *self = (JointSpace *)engine;
    int count = pose->skeleton->dof_count;
    inverse_dynamics(self->dynamics, pose, NULL, step->gravity, step->loads, self->change);
    for (int d = 0; d < count; d++) {
        self->change[d] *= -step->timestep;
        self->added_inertia[d] = step->timestep * step->dampers[d];
    }
    for (int i = 0; i < 3 * step->contact_count; i++) {
        const Contact *contact = &step->contacts[i / 3];
        prepare_row(self, &self->rows[i], pose, contact->bone,
                    wrench_at(contact->point, mat_column(&contact->axes, i % 3)), step->timestep);
    }
    mass_solve(self->solver, pose, self->dynamics->inertias, self->added_inertia, self->change);
    solve_contacts(self, step, pose);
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
                         .change = NEW(scope, double, model->skeleton->dof_count),
                         .inertias = NEW(scope, Inertia, model->skeleton->bone_count)};
    for (int i = 0; i < COUNT(self->rows); i++)
        self->rows[i] = (Row){.jacobian = NEW(scope, double, model->skeleton->dof_count),
                              .response = NEW(scope, double, model->skeleton->dof_count)};
    return &self->engine;
}
