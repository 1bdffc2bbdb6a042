// Inverse kinematics along a trial.
#pragma once

#include "base/progress.h"
#include "tools/subject/marker_match.h"

typedef struct {
    MarkerMatch match;
    Trial trial;    // the frames that were solved, in metres and with y up
    double *q;      // [frame_count][dof_count of the match's skeleton]
    double *errors; // [frame_count][the match's count], m; NaN in a gap
    double seconds; // of CPU time in the solver
} Tracking;

// Notes what was left out, guessed or filled in. Fails if the markers cannot be the body's.
Tracking track_markers(Scope *scope, const Skeleton *skeleton, Trial trial, const IkTasks *tasks,
                       const Progress *progress);

static inline double *tracked_pose(const Tracking *tracking, int frame) {
    return &tracking->q[(size_t)frame * (size_t)tracking->match.skeleton->dof_count];
}
