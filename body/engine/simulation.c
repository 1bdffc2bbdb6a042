#include "body/engine/simulation.h"

// Muscles are stiff dampers on light bones. Their forces stay explicit, and each dof gets an implicit damper
// on its change of speed less this share of the last change. That stops chatter and adds little inertia.
static const double CARRY_OVER = 0.8;
// In rad/s or m/s; far beyond any living joint.
static const double RUNAWAY_SPEED = 2000;

Simulation *simulation_create(Scope *scope, const Model *model, EngineKind engine, double timestep) {
    if (engine == ENGINE_AUTO)
        engine = model->body->engine;
    if (engine == ENGINE_AUTO) {
        Scope *scratch = scope_child(scope);
        engine = ode_obstacle(scratch, model) ? ENGINE_JOINT_SPACE : ENGINE_ODE;
        scope_destroy(scratch);
    }
    int count = model->skeleton->dof_count;
    Simulation *simulation = NEW(scope, Simulation, 1);
    *simulation =
        (Simulation){.model = model,
                     .engine_kind = engine,
                     .engine = (engine == ENGINE_ODE ? ode_create : joint_space_create)(scope, model),
                     .timestep = timestep,
                     .gravity = model->body->gravity,
                     .pose = pose_create(scope, model->skeleton),
                     .muscles = muscles_create(scope, model->musculature),
                     .loads = loads_create(scope, model->skeleton),
                     .dampers = NEW(scope, double, count),
                     .last_q = NEW(scope, double, count),
                     .last_speed = NEW(scope, double, count),
                     .last_change = NEW(scope, double, count)};
    simulation_start(simulation, model->skeleton->rest);
    return simulation;
}

static void gather_loads(Simulation *simulation) {
    loads_clear(simulation->loads, simulation->model->skeleton);
    muscles_step(simulation->muscles, simulation->pose, simulation->timestep, simulation->loads);
    loads_add_passive(simulation->loads, simulation->pose, simulation->timestep);
}

void simulation_start(Simulation *simulation, const double *q) {
    simulation->steps = 0;
    simulation->diverged = -1;
    for (int d = 0; d < simulation->model->skeleton->dof_count; d++)
        simulation->last_change[d] = 0;
    pose_set(simulation->pose, q, NULL);
    simulation->engine->place(simulation->engine, simulation->pose);
    muscles_settle(simulation->muscles, simulation->pose);
    gather_loads(simulation);
}

static void set_dampers(Simulation *simulation) {
    const Pose *pose = simulation->pose;
    Loads *loads = simulation->loads;
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        double spring = simulation->timestep * loads->stiffness[d];
        simulation->dampers[d] = loads->damping[d] + spring + loads->shared_damping[d];
        loads->torques[d] +=
            CARRY_OVER * loads->shared_damping[d] * simulation->last_change[d] - spring * pose->speed[d];
        simulation->last_q[d] = pose->q[d];
        simulation->last_speed[d] = pose->speed[d];
    }
}

// The fastest dof if it has run away, else -1.
static int find_runaway(const Pose *pose) {
    int worst = -1;
    double fastest = RUNAWAY_SPEED;
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        if (!(fabs(pose->speed[d]) <= fastest) && !isnan(fastest)) {
            worst = d;
            fastest = fabs(pose->speed[d]);
        }
    return worst;
}

bool simulation_step(Simulation *simulation) {
    if (simulation->diverged >= 0)
        return false;
    Pose *pose = simulation->pose;
    set_dampers(simulation);
    Step step = {simulation->timestep, simulation->gravity, simulation->loads, simulation->dampers};
    int faulty = simulation->engine->step(simulation->engine, &step, pose);
    simulation->diverged = faulty >= 0 ? faulty : find_runaway(pose);
    if (simulation->diverged >= 0) {
        pose_set(pose, simulation->last_q, simulation->last_speed);
        return false;
    }
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        simulation->last_change[d] = pose->speed[d] - simulation->last_speed[d];
    pose_place(pose);
    pose_move(pose);
    gather_loads(simulation);
    simulation->steps++;
    return true;
}
