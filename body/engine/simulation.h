// One body in motion: its pose, its muscles and an engine.
#pragma once

#include "body/collision/geoms.h"
#include "body/engine/engine.h"
#include "body/muscle/muscles.h"
#include "body/skeleton/floating.h"
#include "body/skeleton/loops.h"

#define DEFAULT_TIMESTEP 0.001
#define SHORTEST_TIMESTEP 1e-6
#define LONGEST_TIMESTEP 0.01

typedef struct {
    const Model *model;
    EngineKind engine_kind;
    Engine *engine;
    double timestep;
    long steps;
    Vec3 gravity;                    // m/s², in its own axes, as is all that follows
    bool bundled;                    // whether a bundle steps it; its pose then has no motions or biases
    Vec3 spin, angular_acceleration; // of its ground in the coming step, if it is bundled
    Carrier carrier;                 // for contact; at first its axes are the world's
    Pose *pose;                      // its floating bases keep quaternions
    Muscles *muscles;                // the caller sets muscles->excitation
    Loads *loads;                    // for the coming step; the caller may add to them
    struct Island *island;           // in which it steps; at first it is alone there
    ForwardDynamics *forward;
    LoopSolver *loops;           // NULL without loops
    Vec3 *loop_forces;           // [loop blocks], N or N·m, of the last step
    Centroid *centroids;         // [base_count], at the step's start
    double *dampers;             // [dof_count]: the step's implicit ones
    double *last_q, *last_speed; // [dof_count], at the step's start
    double *last_change;         // [dof_count], of speed in the last step
    int diverged; // the dof that ran away, or -1. The pose is then the last good one, and steps do nothing.
    bool crowded; // it counts as diverged because the island had more contacts than there is room for
} Simulation;

// What ENGINE_AUTO stands for: the body's own choice, else ODE if it can hold the joints and they are few.
EngineKind engine_for(Scope *scope, const Model *model);

static inline double timestep_for(const Body *body) {
    return body->timestep > 0 ? body->timestep : DEFAULT_TIMESTEP;
}

Simulation *simulation_create(Scope *scope, const Model *model, EngineKind engine, double timestep);
// Starts again from this pose, at rest, with each activation at its excitation.
void simulation_start(Simulation *simulation, const double *q);
// Moves the bones, and leaves the clock, the muscles and the loads as they are. `rates` is NULL for still.
// The pose and the rates are changed by the least that keeps any loops closed.
void simulation_place(Simulation *simulation, const double *q, const double *rates);
// Advances the muscles by a step, to the present pose, and starts the coming step's loads afresh.
void simulation_gather_loads(Simulation *simulation);
// For the coming step, adds the inertial loads of a ground that moves so, in its own axes and at its origin.
void simulation_carry(Simulation *simulation, Vec3 gravity, Vec3 acceleration, Vec3 spin,
                      Vec3 angular_acceleration);
// Warns of the muscle that would most fling the body from its starting pose, if any would.
void simulation_note_overstretch(Scope *scope, const Simulation *simulation);
// Steps its whole island. False once this body has diverged.
bool simulation_step(Simulation *simulation);
// For the island: the parts of a step before and after it has found contact and loop forces.
void simulation_begin_step(Simulation *simulation, bool touched);
void simulation_end_step(Simulation *simulation);
// For a bundle too: sets the step's dampers; and checks and counts a step that has moved the coordinates.
// `faulty` is a dof at which the engine failed, or -1. False if the body has diverged, and is put back.
void simulation_set_dampers(Simulation *simulation);
bool simulation_keep_step(Simulation *simulation, int faulty);

static inline double simulation_time(const Simulation *simulation) {
    return (double)simulation->steps * simulation->timestep;
}
