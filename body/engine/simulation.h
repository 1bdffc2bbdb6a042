// One body in motion: its pose, its muscles and an engine.
#pragma once

#include "body/engine/engine.h"
#include "body/muscle/muscles.h"

#define DEFAULT_TIMESTEP 0.001
#define SHORTEST_TIMESTEP 1e-6
#define LONGEST_TIMESTEP 0.01

typedef struct {
    const Model *model;
    EngineKind engine_kind;
    Engine *engine;
    double timestep;
    long steps;
    Vec3 gravity;
    Pose *pose;
    Muscles *muscles;    // the caller sets muscles->excitation
    Loads *loads;        // for the coming step; the caller may add to them
    const Solid *solids; // the caller's, which it may move between steps
    int solid_count;
    Contact contacts[MOST_CONTACTS]; // of the last step
    int contact_count;
    double *dampers, *last_q, *last_speed, *last_change;
    int diverged; // the dof that ran away, or -1. The pose is then the last good one, and steps do nothing.
} Simulation;

// What ENGINE_AUTO stands for: the body's own choice, else ODE if it can hold the joints and they are few.
EngineKind engine_for(Scope *scope, const Model *model);

static inline double timestep_for(const Body *body) {
    return body->timestep > 0 ? body->timestep : DEFAULT_TIMESTEP;
}

Simulation *simulation_create(Scope *scope, const Model *model, EngineKind engine, double timestep);
// Starts again from this pose, at rest, with each activation at its excitation.
void simulation_start(Simulation *simulation, const double *q);
// Moves the bones, and leaves the clock, the muscles and the loads as they are.
void simulation_place(Simulation *simulation, const double *q, const double *speed);
// For the coming step, adds the inertial loads of a ground that moves so, in its own axes and at its origin.
void simulation_carry(Simulation *simulation, Vec3 gravity, Vec3 acceleration, Vec3 spin, Vec3 spin_up);
// Warns of the muscle that would most fling the body from its starting pose, if any would.
void simulation_note_overstretch(Scope *scope, const Simulation *simulation);
// False once the simulation has diverged.
bool simulation_step(Simulation *simulation);

static inline double simulation_time(const Simulation *simulation) {
    return (double)simulation->steps * simulation->timestep;
}
