// Where a head is meant to point, planned in the world. Whatever the trunk does beneath it, the neck is asked
// to undo, which stands for the vestibular and anticipatory control that steadies a walker's head.
#pragma once

#include "control/gait/root.h"
#include "control/skills/head_map.h"

typedef struct {
    Trajectory yaw, pitch, roll; // rad
    double aimed_time;           // s
    double nod_start;            // s
} HeadAim;

// A head that has this turn and spin in the world, and stops there.
HeadAim head_aim_from(Mat3 turn, Vec3 spin, double time);
HeadAim head_aim_along(double heading);
// Whether it is time to aim again.
bool head_aim_is_due(const HeadAim *aim, double time);
// The yaw and pitch, from the root's heading, with which the head would face a moving point. The eyes alone
// take the first `eyes_share` radians to either side.
Vec3 head_aim_toward(const HeadMap *map, const Root *root, Vec3 point, Vec3 velocity, double eyes_share);
// Turns to a yaw, pitch and roll from the root's heading, and returns whether they are in range. A `fresh`
// target gets a move of its own, of this duration or else the natural one, and an old one is kept up with.
bool head_aim_turn(HeadAim *aim, const Root *root, Vec3 angles, bool fresh, double time, double duration);
// The yaw, pitch and roll that the neck must give, on a bone with this turn and spin in the world. The
// accelerations are the head's in the world, which are what need torque, and those of `lead` seconds later.
void head_aim_angles(const HeadAim *aim, const Mat3 *base, Vec3 spin, double time, double lead,
                     Jet angles[3]);
