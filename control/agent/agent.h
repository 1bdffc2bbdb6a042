// A body with its nervous system: behaviour, then voluntary, then reflex, then the muscles and an engine.
#pragma once

#include "body/engine/simulation.h"
#include "control/behaviour/gaze.h"

enum { MOST_PUSHES = 16 };

typedef struct {
    EngineKind engine;
    double timestep, delay; // a timestep of 0 is the body's own
    Drive drive;
    bool reflex, correction;
    bool own_gaze;    // else its owner aims the head
    Inverse *inverse; // to share with agents that are given goals on the same thread; NULL for its own
} AgentSettings;

#define AGENT_DEFAULTS ((AgentSettings){ENGINE_AUTO, 0, DEFAULT_DELAY, DRIVE_NETS, true, true, true, NULL})

typedef struct {
    int bone;
    Vec3 point;   // m, in the bone
    Vec3 force;   // N
    double until; // s
} Push;

typedef struct {
    AgentSettings settings;
    Simulation *simulation;
    Reflex *reflex; // NULL in an open loop, as are the two layers above it
    Voluntary *voluntary;
    Gaze *gaze; // also NULL with no head
    int steps_a_tick;
    double tone; // that the reflex layer is easing toward
    Push pushes[MOST_PUSHES];
    int push_count;
} Agent;

// With no controller the loop is open, and the caller sets the muscles' excitations.
Agent *agent_create(Scope *scope, const Model *model, const Controller *controller, AgentSettings settings);
// Starts again at rest, with these gains and this tone.
void agent_restart(Agent *agent, const Tuning *tuning, double tone);
// Starts the clock again, in the pose that the plan has then, with the muscles already holding it.
void agent_settle(Agent *agent);
// Puts a mass at an effector, and tells the feedforward of it.
void agent_hold(Agent *agent, int effector, double mass);
// False if MOST_PUSHES are already acting.
bool agent_push_bone(Agent *agent, int bone, Vec3 point, Vec3 force, double duration);
bool agent_push(Agent *agent, int effector, Vec3 force, double duration);
// False once the body has diverged.
bool agent_step(Agent *agent);

static inline double agent_time(const Agent *agent) {
    return simulation_time(agent->simulation);
}
