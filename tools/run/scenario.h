// A scenario file: a body, how it is controlled, the things around it and what happens when.
#pragma once

#include "base/table.h"
#include "control/agent/agent.h"
#include "control/behaviour/attention.h"

enum { SCENARIO_FORMAT = 1 };

typedef enum { ACTION_HEAD, ACTION_LOOK_AT, ACTION_REACH, ACTION_ATTEND, ACTION_TONE, ACTION_PUSH } Action;
extern const char *const ACTION_NAMES[];

typedef struct {
    double time;
    int order; // in the file
    Place place;
    Action action;
    int effector;
    int thing;       // that is looked at, or -1
    Vec3 vector;     // the angles, the point or the force
    double amount;   // the tone, or whether to attend
    double duration; // of a push or a move; 0 for a move's natural one
} Event;

// Something in the scene. It drifts from `from` to `to` while it is there, and sways about that line.
typedef struct {
    const char *name;
    Vec3 from, to, sway, phase;
    double period, appears, leaves, salience;
} Prop;

typedef struct {
    const char *path, *name;
    const Model *model;
    const Controller *controller; // NULL in an open loop
    AgentSettings settings;
    double duration;
    uint64_t seed;
    bool record_forces;
    const Table *excitations;
    int *excitation_columns; // a muscle; -1 if the table lacks it
    Event *events;           // in order of time
    Prop *props;
    int event_count, prop_count;
} Scenario;

// From a file or a bundled name.
Scenario *scenario_load(Scope *scope, const char *name);
Thing prop_at(const Prop *prop, double time);
