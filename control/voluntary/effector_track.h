// A recorded motion of one effector, and the track of its own joints that gives it.
#pragma once

#include "control/voluntary/voluntary.h"

typedef struct {
    Function
        curves[3];   // of the seconds since the start: a hand's x, y and z, or a head's yaw, pitch and roll
    double duration; // s
} EffectorTrack;

// In m or rad. Before the start and after the end, those hold.
Vec3 effector_track_at(const EffectorTrack *track, double time);
// Ends the effector's goal, and fills the track of its own joints, on the trunk as that is then planned.
// `axes` are the body's, in those of a hand's curves. False if some of the motion is out of range.
bool effector_track_solve(Scope *scope, Voluntary *voluntary, int effector, const EffectorTrack *given,
                          const Frame *axes, Track *track);
