// Pairs a trial's markers with a body's, and brings the trial into the body's unit and axes.
#pragma once

#include "tools/capture/trial.h"
#include "tools/subject/pose_fit.h"

typedef struct {
    // That can follow the markers: the body's own, or a copy whose held root is free. The copy has six more
    // dofs.
    const Skeleton *skeleton;
    TrackedMarker *markers;
    int count;
    const char **unmatched; // the trial's markers that the body lacks
    int unmatched_count;
} MarkerMatch;

// Markers that are never seen, or have no weight, are left out. There may be none.
MarkerMatch match_markers(Scope *scope, const Skeleton *skeleton, const Trial *trial, const IkTasks *tasks);
int count_seen(const MarkerMatch *match, const Trial *trial, int frame);
// The first frame in which most of them are seen.
int fullest_frame(const MarkerMatch *match, const Trial *trial);
// Settles the trial's `unit` and `up`, and changes its points to metres with y up.
void trial_conform(Scope *scope, Trial *trial, const MarkerMatch *match);
