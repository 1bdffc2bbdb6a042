// Measured forces on a body, such as ground reactions, from an OpenSim ExternalLoads file.
#pragma once

#include "body/skeleton/dynamics.h"
#include "tools/table/table.h"

typedef struct ExternalLoads ExternalLoads;

// Notes if its table does not cover the time from `start` to `end`.
ExternalLoads *external_loads_read(Scope *scope, const Body *body, const char *path, double start,
                                   double end);
// Adds them to the wrenches.
void external_loads_apply(const ExternalLoads *loads, const Pose *pose, double time, Spatial *wrenches);
