// The extra length that a straight stretch of path needs to get round a wrap object. It is continuous in the
// stretch's ends, and its gradient is the pull on them, so moment arms always agree with lengths.
#pragma once

#include "body/model/body.h"

enum { ARC_POINTS = 6 };

typedef struct {
    double excess;
    Vec3 slopes[2]; // by each end
    Vec3 bends[2];  // round a cylinder: how the path's outward direction changes at each end
    double legs[2]; // and how far each end is from the contact
} Detour;

// Everything is in the wrap's frame. False if the stretch is straight. `arc`, unless NULL, gets points to
// draw.
bool wrap_detour(const Wrap *wrap, const Vec3 ends[2], Detour *detour, Vec3 *arc);

// A stand-in for one end, on the line of the leg that leaves a cylinder for the other end. It starts as the
// end itself, and moves up to the contact as the cylinder takes hold.
Vec3 wrap_unroll(const Wrap *cylinder, const Vec3 ends[2], int end);
// Adds to `slopes` what a slope by that unrolled end means for the true ends.
void wrap_roll_up(const Wrap *cylinder, const Vec3 ends[2], int end, Vec3 slope, Vec3 slopes[2]);
