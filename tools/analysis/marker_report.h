// The motion that inverse kinematics found, and how well it fits the markers.
#pragma once

#include "tools/output/json.h"
#include "tools/subject/tracking.h"

// In metres, with no weights.
typedef struct {
    double rms, largest;
    double *rms_of, *largest_of; // for each tracked marker
    int *gaps_of;                // the frames in which each is missing
    int furthest, furthest_frame;
} MarkerErrors;

// Notes what OpenSim's guidelines would not accept, and the markers that the body lacks.
MarkerErrors marker_errors_find(Scope *scope, const Tracking *tracking);
// Adds motion.sto, with the dofs of `skeleton`, and marker_errors.sto.
void tracking_write(Results *results, const Tracking *tracking, const Skeleton *skeleton);
void tracking_add_json(cJSON *json, const Tracking *tracking, const MarkerErrors *errors);

static inline const char *tracked_name(const Tracking *tracking, int marker) {
    return tracking->trial.names[tracking->match.markers[marker].column];
}
