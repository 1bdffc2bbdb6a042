// Where a head is meant to point, planned in the world. Whatever the trunk does beneath it, the neck is asked
// to undo, which stands for the vestibular and anticipatory control that steadies a walker's head.
#pragma once

#include "control/behaviour/head_map.h"
#include "control/behaviour/root.h"

typedef struct {
    Trajectory yaw, pitch;
    double aimed_time, nod_start;
} Bearing;

Bearing bearing_along(double heading);
// Whether it is time to aim again.
bool bearing_is_due(const Bearing *bearing, double time);
// Turns the head to face a point. A `fresh` target gets a move of its own, and an old one is kept up with.
// The eyes alone take the first `eyes_share` radians to either side.
void bearing_face(Bearing *bearing, const HeadMap *map, const Root *root, Vec3 point, Vec3 velocity,
                  double eyes_share, bool fresh, double time);
// The yaw, pitch and roll that the neck must give, on a bone with this turn and spin in the world. The
// accelerations are the head's in the world, which are what need torque, and those of `lead` seconds later.
void bearing_angles(const Bearing *bearing, const Mat3 *base, Vec3 spin, double time, double lead,
                    Jet angles[3]);
