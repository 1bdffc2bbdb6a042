// Where a foot can stand on the host's ground.
#pragma once

#include "control/gait/root.h"

#include <sinew/sinew.h>

// In metres from the ground under the ankle.
typedef struct {
    double heel;  // behind
    double toes;  // ahead, to their joint
    double tip;   // ahead, to their ends
    double ankle; // above
} FootShape;

typedef struct {
    Vec3 at;        // the ground under the ankle
    double heading; // rad
    double slope;   // rad, toes up
} Footprint;

// The host's ground, as one agent meets it.
typedef struct {
    const sinew_scenery *scenery; // or NULL
    sinew_agent agent;
    double scale; // metres of the world in one of the agent's
} Terrain;

// That of the floor which is nearest, or NAN.
double terrain_height(const Terrain *terrain, Vec3 near);
// The highest under a foot's two ends.
double terrain_under(const Terrain *terrain, const FootShape *foot, Vec3 at, double heading);
// Lays the print on the ground, and slides it along itself off any edge. False, with the print as it was,
// where there is no ground.
bool terrain_hold(const Terrain *terrain, const FootShape *foot, Footprint *print);
