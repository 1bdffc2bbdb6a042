// The sole of a foot, as its colliders make it.
#pragma once

#include "control/locomotion/biped.h"

// Adds the points by which a collider can touch a floor, as far as there is room.
void sole_add_collider(BipedLeg *leg, const Collider *collider);
// Keeps the points that lie near the floor in this upright pose, and sets the sole's frame and sizes from
// them. `toes` is the bone of a free toe joint, or -1. False if they do not reach from a heel to a ball.
bool sole_measure(BipedLeg *leg, const Pose *pose, int toes);

// Where it would touch a level floor.
static inline Vec3 sole_bottom(const Pose *pose, const SolePoint *point) {
    return vec_step(frame_apply(&pose->frames[point->bone], point->at), vec_axis(1), -point->radius);
}
