#include "body/engine/simulation.h"

#include "body/engine/island.h"
#include "body/engine/ode_plan.h"

#include <string.h>

// Muscles are stiff dampers D on light bones, and their explicit forces would chatter. So a step solves
// (M + hD) Δv = h (τ + β D Δv_prev). With β = 0 the damper would add hD of inertia; with β = 1 it would add
// none, but let a slow ringing last. This β leaves a fifth of that inertia.
static const double CARRY_OVER = 0.8;
// A near-massless bone between springy tendons would ring with that, so the share halves where the dof's
// inertia is only this part of what its damper adds.
static const double FEATHERWEIGHT = 0.5;
static const double OVERSTRETCH = 5; // peak forces
// No step can follow a dof that moves this many radians or metres within it.
static const double RUNAWAY_STEP = 2;
// ODE's dense solve grows as the cube of the joints. Past this many it is some 200 times slower than joint
// space.
enum { MOST_AUTO_ODE_JOINTS = 64 };

EngineKind engine_for(Scope *scope, const Model *model) {
    if (model->body->engine != ENGINE_AUTO)
        return model->body->engine;
    Scope *scratch = scope_child(scope);
    OdePlan plan = ode_plan(scratch, model);
    scope_destroy(scratch);
    return plan.obstacle || plan.piece_count > MOST_AUTO_ODE_JOINTS ? ENGINE_JOINT_SPACE : ENGINE_ODE;
}

Simulation *simulation_create(Scope *scope, const Model *model, EngineKind engine, double timestep) {
    model_require_mass(scope, model);
    if (engine == ENGINE_AUTO)
        engine = engine_for(scope, model);
    int count = model->skeleton->dof_count;
    Simulation *simulation = NEW(scope, Simulation, 1);
    *simulation =
        (Simulation){.model = model,
                     .engine_kind = engine,
                     .engine = engine == ENGINE_ODE ? ode_create(scope, model) : joint_space_create(scope),
                     .timestep = timestep,
                     .gravity = model->body->gravity,
                     .carrier.frame = FRAME_IDENTITY,
                     .pose = pose_create(scope, model->skeleton),
                     .muscles = muscles_create(scope, model->musculature),
                     .loads = loads_create(scope, model->skeleton),
                     .forward = forward_create(scope, model->mass),
                     .loops = loop_solver_create(scope, model->skeleton),
                     .loop_forces = NEW(scope, Vec3, loop_block_count(model->body)),
                     .centroids = NEW(scope, Centroid, model->skeleton->base_count),
                     .dampers = NEW(scope, double, count),
                     .last_q = NEW(scope, double, count),
                     .last_speed = NEW(scope, double, count),
                     .last_change = NEW(scope, double, count)};
    pose_float(scope, simulation->pose);
    island_create(scope, &(IslandBody){simulation, model->body->contact, false}, 1, NULL, 0);
    simulation_start(simulation, model->skeleton->rest);
    return simulation;
}

void simulation_gather_loads(Simulation *simulation) {
    loads_clear(simulation->loads, simulation->model->skeleton);
    muscles_step(simulation->muscles, simulation->pose, simulation->timestep, simulation->loads);
    loads_add_passive(simulation->loads, simulation->pose, simulation->timestep);
}

void simulation_note_overstretch(Scope *scope, const Simulation *simulation) {
    const Body *body = simulation->model->body;
    int worst = -1;
    double most = OVERSTRETCH;
    for (int m = 0; m < body->muscle_names.count; m++)
        if (simulation->muscles->force[m] > most * body->muscles[m].force) {
            most = simulation->muscles->force[m] / body->muscles[m].force;
            worst = m;
        }
    if (worst >= 0)
        note(scope, body->muscles[worst].place,
             "warning: at rest '%s' is so stretched that it pulls with %.0f times its peak force; check its "
             "tendon length",
             body->muscles[worst].name, most);
}

void simulation_place(Simulation *simulation, const double *q, const double *rates) {
    for (int d = 0; d < simulation->model->skeleton->dof_count; d++) {
        simulation->last_q[d] = q[d];
        simulation->last_speed[d] = rates ? rates[d] : 0;
    }
    if (simulation->loops) {
        loops_close(simulation->loops, simulation->last_q, NULL);
        loops_project(simulation->loops, simulation->last_speed);
    }
    pose_set_rates(simulation->pose, simulation->last_q, simulation->last_speed);
    simulation->engine->place(simulation->engine, simulation->pose);
}

// Each bone gets the Euler, centrifugal and Coriolis forces, and their like in torque.
void simulation_carry(Simulation *simulation, Vec3 gravity, Vec3 acceleration, Vec3 spin,
                      Vec3 angular_acceleration) {
    const Pose *pose = simulation->pose;
    simulation->gravity = vec_sub(gravity, acceleration);
    if (simulation->bundled) {
        simulation->spin = spin;
        simulation->angular_acceleration = angular_acceleration;
        return;
    }
    for (int b = 1; b < pose->skeleton->bone_count &&
                    vec_dot(spin, spin) + vec_dot(angular_acceleration, angular_acceleration) > 0;
         b++) {
        if (pose->skeleton->links[b].last_mobility < 0)
            continue;
        const Bone *bone = &pose->skeleton->body->bones[b];
        const Mat3 *axes = &pose->frames[b].rotation;
        Vec3 at = frame_apply(&pose->frames[b], bone->centre),
             sweep = vec_step(vec_cross(spin, at), velocity_at(pose->velocities[b], at), 2);
        Spatial wrench = wrench_at(
            at, vec_scale(vec_add(vec_cross(angular_acceleration, at), vec_cross(spin, sweep)), bone->mass));
        Vec3 own = mat_unapply(axes, pose->velocities[b].angular), carried = mat_unapply(axes, spin),
             whole = vec_add(own, carried);
        Vec3 torque = vec_add(mat_apply(&bone->inertia, vec_add(mat_unapply(axes, angular_acceleration),
                                                                vec_cross(carried, own))),
                              vec_sub(vec_cross(whole, mat_apply(&bone->inertia, whole)),
                                      vec_cross(own, mat_apply(&bone->inertia, own))));
        wrench.angular = vec_add(wrench.angular, mat_apply(axes, torque));
        simulation->loads->wrenches[b] = spatial_step(simulation->loads->wrenches[b], wrench, -1);
    }
}

void simulation_start(Simulation *simulation, const double *q) {
    simulation->steps = 0;
    simulation->island->contacts->count = 0;
    simulation->crowded = false;
    memset(simulation->loop_forces, 0, sizeof(Vec3) * (size_t)loop_block_count(simulation->model->body));
    simulation->diverged = -1;
    for (int d = 0; d < simulation->model->skeleton->dof_count; d++)
        simulation->last_change[d] = 0;
    simulation_place(simulation, q, NULL);
    muscles_settle(simulation->muscles, simulation->pose);
    simulation_gather_loads(simulation);
}

void simulation_set_dampers(Simulation *simulation) {
    const Pose *pose = simulation->pose;
    Loads *loads = simulation->loads;
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        double spring = simulation->timestep * loads->stiffness[d];
        double carried = simulation->model->mass->carried[d];
        double share = CARRY_OVER * carried /
                       (carried + FEATHERWEIGHT * simulation->timestep * loads->shared_damping[d]);
        // The carry-over is part of what stops a reversal at every step, so the damper makes up for any that
        // is lost.
        double shared = loads->shared_damping[d] * (1 + CARRY_OVER) / (1 + share);
        simulation->dampers[d] = loads->damping[d] + spring + shared + loads->shared_springing[d];
        loads->torques[d] += share * shared * simulation->last_change[d] - spring * pose->speed[d];
        simulation->last_q[d] = pose->q[d];
        simulation->last_speed[d] = pose->speed[d];
    }
}

// The fastest dof if it has run away, else -1.
static int find_runaway(const Pose *pose, double timestep) {
    int worst = -1;
    double fastest = RUNAWAY_STEP / timestep;
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        if (!(fabs(pose->speed[d]) <= fastest) && !isnan(fastest)) {
            worst = d;
            fastest = fabs(pose->speed[d]);
        }
    return worst;
}

bool simulation_step(Simulation *simulation) {
    island_step(simulation->island);
    return simulation->diverged < 0;
}

void simulation_begin_step(Simulation *simulation, bool touched) {
    const Skeleton *skeleton = simulation->model->skeleton;
    simulation_set_dampers(simulation);
    for (int i = 0; i < skeleton->base_count; i++)
        simulation->centroids[i] =
            base_centroid(simulation->pose, &skeleton->bases[i], simulation->loads->held);
    if (!touched && !simulation->loops && !simulation->engine->needs_forward)
        return;
    forward_reduce(simulation->forward, simulation->pose, simulation->gravity, simulation->loads,
                   simulation->dampers, simulation->timestep);
    simulation->diverged = simulation->forward->solver->singular;
}

// Adds the step's impulse to each base's momentum. The frames are still those of the step's start.
static void integrate_momenta(Simulation *simulation) {
    const Skeleton *skeleton = simulation->model->skeleton;
    Loads *loads = simulation->loads;
    for (int d = 0; d < skeleton->dof_count && skeleton->base_count; d++)
        loads->torques[d] -= simulation->dampers[d] * simulation->last_change[d];
    for (int i = 0; i < skeleton->base_count; i++) {
        Centroid *centroid = &simulation->centroids[i];
        Spatial wrench = base_outside_wrench(simulation->pose, &skeleton->bases[i], loads->wrenches,
                                             loads->torques, centroid->centre);
        wrench.linear = vec_step(wrench.linear, simulation->gravity, centroid->mass);
        centroid->momentum = spatial_step(centroid->momentum, wrench, simulation->timestep);
    }
}

// A base's speeds are read from its momentum at the new pose. Left as the engine found them at the old pose,
// they would make momentum from nothing.
static void keep_momenta(Simulation *simulation) {
    Pose *pose = simulation->pose;
    for (int i = 0; i < pose->skeleton->base_count; i++) {
        const FloatingBase *base = &pose->skeleton->bases[i];
        Centroid now = base_centroid(pose, base, simulation->loads->held);
        simulation->engine->follow_base(
            simulation->engine, pose, i,
            base_set_momentum(pose, base, &now, simulation->centroids[i].momentum));
    }
    if (pose->skeleton->base_count)
        pose_move(pose);
}

bool simulation_keep_step(Simulation *simulation, int faulty) {
    Pose *pose = simulation->pose;
    simulation->diverged = faulty >= 0 ? faulty : find_runaway(pose, simulation->timestep);
    if (simulation->diverged >= 0) {
        pose_set(pose, simulation->last_q, simulation->last_speed);
        return false;
    }
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        simulation->last_change[d] = pose->speed[d] - simulation->last_speed[d];
    simulation->steps++;
    return true;
}

void simulation_end_step(Simulation *simulation) {
    Pose *pose = simulation->pose;
    Step step = {simulation->timestep, simulation->gravity, simulation->loads, simulation->dampers,
                 simulation->forward};
    if (!simulation_keep_step(simulation, simulation->engine->step(simulation->engine, &step, pose)))
        return;
    integrate_momenta(simulation);
    pose_turn_bases(pose, simulation->last_q, simulation->timestep);
    pose_place(pose);
    pose_move(pose);
    keep_momenta(simulation);
}
