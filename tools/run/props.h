// What a scenario puts round its body: things, and a ground.
#pragma once

#include "base/yml.h"
#include "body/collision/geoms.h"
#include "control/behaviour/attention.h"

#define LONGEST_RUN 1e5 // s

// A thing as the scenario gives it. Without mass it drifts from `from` to `to` while it is there, and sways
// about that line. With mass it starts at `from`, and forces move it.
typedef struct {
    const char *name;
    Vec3 from, to, sway;            // m
    Vec3 phase;                     // rad
    double period, appears, leaves; // s
    double salience;
    bool solid;
    Collider shape;
    Mat3 orientation;
    double mass;    // kg
    Spatial motion; // at the start: its spin, and its centre's velocity
} Prop;

// Returns one for each item of `things`, which may be NULL, and adds their names.
Prop *props_read(Scope *scope, const Yml *things, double duration, Names *names);
Thing prop_at(const Prop *prop, double time);
// NULL if the node is NULL or false.
const Solid *ground_read(Scope *scope, const Yml *node);
