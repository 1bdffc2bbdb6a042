// Goals in coordinates: a key pose, or a motion to track.
#pragma once

#include "control/skills/skill.h"

// Copies of the curves that the plan follows, so that a track need not outlast its request.
typedef struct {
    Scope *scope;
    Scope **scopes; // [dof_count]: of each one's latest curve, or NULL
} TrackStore;

TrackStore track_store_create(Scope *scope, int dof_count);
// Room for a dof's natural spline through `count` knots: their times, values and second derivatives in one
// array. The dof's earlier curve ends.
double *track_store_renew(TrackStore *store, int dof, int count, const Function **curve);

// These return the effectors whose own joints they take. In `q`, which has a value a dof, NAN leaves one
// alone.
Effectors pose_start(const Commands *commands, const double *q, double time, double duration);
// The curves must be natural splines or straight lines.
Effectors track_start(TrackStore *store, const Commands *commands, const Track *track, double time);
