// Gives each contact with a force plate to the foot that makes it.
#pragma once

#include "storage/results.h"
#include "tools/capture/external_loads.h"
#include "tools/capture/force_plates.h"

// Poses that lie `stride` values apart, and begin with the skeleton's dofs.
typedef struct {
    const Skeleton *skeleton;
    const double *time, *q;
    int rows, stride;
} PoseSeries;

typedef struct {
    Table table;  // in a run's layout; see external_loads_on_feet
    int bones[2]; // that the right and the left forces act on
} FootLoads;

// `up` is the lab's upward axis. Fails if the body has no feet.
const FootLoads *foot_loads_find(Scope *scope, const ForcePlates *plates, Vec3 up, PoseSeries poses);
// Adds ground_reactions.mot, and OpenSim's ExternalLoads file for it.
void foot_loads_write(Results *results, const Body *body, const FootLoads *loads);
