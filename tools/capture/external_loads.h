// Measured forces on a body, such as ground reactions, from an OpenSim ExternalLoads file.
#pragma once

#include "body/skeleton/dynamics.h"
#include "tools/table/table.h"

typedef struct ExternalLoads ExternalLoads;

// Notes if its table does not cover the time from `start` to `end`.
ExternalLoads *external_loads_read(Scope *scope, const Body *body, const char *path, double start,
                                   double end);
// From a table in SI units and the ground's axes, with a run's columns: the right foot's force and point, the
// left's, and then each one's torque.
ExternalLoads *external_loads_on_feet(Scope *scope, const Table *table, const int bones[2]);
// Takes the table to be in the axes of a lab that has this `up`, if its forces point that way. Returns
// whether they do.
bool external_loads_turn_upright(ExternalLoads *loads, Vec3 up);
// Adds them to the wrenches.
void external_loads_apply(const ExternalLoads *loads, const Pose *pose, double time, Spatial *wrenches);
