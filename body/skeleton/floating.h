// Floating bases: bones that slide three ways and turn three ways against the fixed world.
// A simulation keeps each one's orientation as a quaternion, so it has no gimbal lock, and integrates the
// momentum of all that it carries, so that only outside forces change that.
#pragma once

#include "body/skeleton/dynamics.h"

// Lists the skeleton's floating bases. A joint whose angles have springs, dampers, stops or followers is
// none.
void skeleton_find_bases(Scope *scope, Skeleton *skeleton);

// From now on the pose keeps quaternions. A base's three angles in `q` are then only read out of its
// quaternion, and their three speeds are its angular velocity along the joint's axes at zero.
void pose_float(Scope *scope, Pose *pose);
// As pose_set, for any pose. The speeds are the coordinates' own rates.
void pose_set_rates(Pose *pose, const double *q, const double *rates);
// The coordinates' own rates, [dof_count]. They are bounded at gimbal lock, where they have no finite value.
void pose_get_rates(const Pose *pose, double *rates);
// Turns each base at its angular velocity, and reads out the angles that are nearest those in `last_q`.
void pose_turn_bases(Pose *pose, const double *last_q, double timestep);

// Of a base and all that it carries, in world axes.
typedef struct {
    double mass;      // kg
    Vec3 centre;      // m, of mass
    Mat3 inertia;     // kg·m², about the centre
    Spatial momentum; // its angular part is about the centre
} Centroid;

// `held` is as in Loads.
Centroid base_centroid(const Pose *pose, const FloatingBase *base, const double *held);
// The sum of the wrenches on a base's bones and of the torques on its joint, about `centre`. `torques` is
// [dof_count].
Spatial base_outside_wrench(const Pose *pose, const FloatingBase *base, const Spatial *wrenches,
                            const double *torques, Vec3 centre);
// Adds to the base's speeds the rigid motion that brings `now` to this momentum, and returns it. Call
// pose_move afterwards.
Spatial base_set_momentum(Pose *pose, const FloatingBase *base, const Centroid *now, Spatial momentum);
