#include "control/reflex/forward_model.h"

#include "body/engine/island.h"

#include <string.h>

// What is unexplained is averaged over this many seconds, plus so many delays: a long prediction adds it
// many times, and would magnify the simulation's own errors.
static const double AVERAGING_TIME = 0.04, AVERAGING_DELAYS = 2;

// A view of one row of the history.
typedef struct {
    Vec3 *gravity;     // m/s², less the root's acceleration
    double *q, *speed; // [dof_count]
    float *activation; // [cord_count]
    float *span;       // [cord_count], m: of the fibres, a period earlier
} Row;

static size_t row_size(const Model *model) {
    return sizeof(Vec3) + 2 * sizeof(double) * (size_t)model->skeleton->dof_count +
           2 * sizeof(float) * (size_t)model->musculature->cord_count;
}

static Row row_at(const ForwardModel *model, int age) {
    const Model *body = model->simulation->model;
    Vec3 *gravity = delay_line_row(&model->history, age);
    double *q = (double *)(gravity + 1), *speed = q + body->skeleton->dof_count;
    float *activation = (float *)(speed + body->skeleton->dof_count);
    return (Row){gravity, q, speed, activation, activation + body->musculature->cord_count};
}

// The joint-space engine, with what is unexplained added to each step.
typedef struct {
    Engine engine;
    Engine *joint_space;
    const ForwardModel *model;
} AdjustedEngine;

static int step_adjusted(Engine *engine, const Step *step, Pose *pose) {
    const AdjustedEngine *adjusted = (AdjustedEngine *)engine;
    const ForwardModel *model = adjusted->model;
    int faulty = adjusted->joint_space->step(adjusted->joint_space, step, pose);
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        double change =
            model->given[d] ? model->simulation->last_speed[d] - pose->speed[d] : model->unexplained[d];
        pose->speed[d] += change;
        pose->q[d] += step->timestep * change;
    }
    return faulty;
}

ForwardModel *forward_model_create(Scope *scope, const Model *model, double *held, double period,
                                   int delay_ticks) {
    int dofs = model->skeleton->dof_count;
    Simulation *simulation = simulation_create(scope, model, ENGINE_JOINT_SPACE, period);
    ForwardModel *forward = NEW(scope, ForwardModel, 1);
    *forward = (ForwardModel){simulation, delay_line_create(scope, row_size(model), delay_ticks + 1),
                              NEW(scope, double, dofs), NEW(scope, double, dofs), NEW(scope, bool, dofs)};
    AdjustedEngine *adjusted = NEW(scope, AdjustedEngine, 1);
    *adjusted = (AdjustedEngine){*simulation->engine, simulation->engine, forward};
    adjusted->engine.step = step_adjusted;
    simulation->engine = &adjusted->engine;
    simulation->loads->held = held;
    if (model->body->contact != CONTACT_EFFECTORS) // which meet nothing, in an island of their own
        island_create(scope, &(IslandBody){simulation, CONTACT_EFFECTORS, false}, 1, NULL, 0);
    return forward;
}

static void sense(ForwardModel *model, const Simulation *body, Vec3 gravity, const float *activation) {
    size_t size = sizeof(double) * (size_t)model->simulation->model->skeleton->dof_count;
    float period = (float)model->simulation->timestep;
    delay_line_push(&model->history);
    Row row = row_at(model, 0);
    *row.gravity = gravity;
    memcpy(row.q, body->pose->q, size);
    memcpy(row.speed, body->pose->speed, size);
    for (int c = 0; c < body->model->musculature->cord_count; c++) {
        row.activation[c] = activation[c];
        row.span[c] = body->muscles->span[c] - period * body->muscles->span_speed[c];
    }
}

void forward_model_start(ForwardModel *model, const Simulation *body, Vec3 gravity, const float *activation) {
    for (int age = 0; age <= model->history.delay; age++)
        sense(model, body, gravity, activation);
    simulation_start(model->simulation, body->pose->q);
    for (int d = 0; d < model->simulation->model->skeleton->dof_count; d++) {
        model->expected_speed[d] = body->pose->speed[d];
        model->unexplained[d] = 0;
    }
}

static void start_from(ForwardModel *model, int age) {
    Simulation *simulation = model->simulation;
    Row arrived = row_at(model, age), before = row_at(model, age + 1);
    double share = simulation->timestep / (AVERAGING_TIME + AVERAGING_DELAYS * age * simulation->timestep);
    for (int d = 0; d < simulation->model->skeleton->dof_count; d++) {
        model->unexplained[d] += share * (arrived.speed[d] - model->expected_speed[d]);
        simulation->last_change[d] = arrived.speed[d] - before.speed[d];
    }
    memcpy(simulation->muscles->span, arrived.span,
           sizeof(float) * (size_t)simulation->model->musculature->cord_count);
    simulation->diverged = -1;
    simulation_place(simulation, arrived.q, arrived.speed);
}

// The period that started `age` ticks ago, at its mean activations. Those of the coming one stay as they
// start.
static void replay(ForwardModel *model, int age) {
    Simulation *simulation = model->simulation;
    Muscles *muscles = simulation->muscles;
    Row first = row_at(model, age), last = row_at(model, max_int(age - 1, 0));
    for (int c = 0; c < simulation->model->musculature->cord_count; c++)
        muscles->activation[c] = muscles->excitation[c] = (first.activation[c] + last.activation[c]) / 2;
    simulation->gravity = *first.gravity;
    simulation_gather_loads(simulation);
    island_move(simulation->island);
}

// The legs that balance moves are quick, but their moment arms are not needed here.
static void refresh_arms(const ForwardModel *model) {
    const Simulation *simulation = model->simulation;
    double speed[MOST_COORDINATES];
    Pose pose = *simulation->pose;
    for (int d = 0; d < pose.skeleton->dof_count; d++)
        speed[d] = model->given[d] ? 0 : pose.speed[d];
    pose.speed = speed;
    muscles_refresh_arms(simulation->muscles, &pose, simulation->timestep);
}

void forward_model_tick(ForwardModel *model, const Simulation *body, Vec3 gravity, const float *activation) {
    Simulation *simulation = model->simulation;
    int delay = model->history.delay - 1;
    sense(model, body, gravity, activation);
    start_from(model, delay);
    replay(model, delay);
    memcpy(model->expected_speed, simulation->pose->speed,
           sizeof(double) * (size_t)model->simulation->model->skeleton->dof_count);
    for (int age = delay - 1; age >= 0; age--)
        replay(model, age);
    refresh_arms(model);
    paths_update(simulation->muscles->paths, simulation->pose);
}
