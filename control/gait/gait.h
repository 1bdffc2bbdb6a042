// A kinematic gait: footsteps under a moving root, and the sway that they give the trunk.
#pragma once

#include "base/spatial.h"
#include "control/gait/root.h"

// Sides are right, then left.
typedef struct {
    double leg;     // from hip to ankle
    Vec3 pivot;     // between the hips
    Vec3 stance[2]; // the ground under each ankle at rest
} GaitShape;

typedef struct {
    Vec3 at; // the ground under the ankle
    double heading;
} Footprint;

typedef struct {
    Footprint feet[2];
    double phase;     // through the step; the foot leaves the ground a little way in
    double rate;      // steps a second, or 0 when standing
    double swings;    // the side that steps now, or next
    double stride[2]; // the length of a step, smoothed once and twice
} Gait;

// How the trunk moves. All is in the world, and `frame` takes it there from its place at rest.
typedef struct {
    Frame frame;
    Vec3 velocity, acceleration; // of the frame's origin
    Vec3 spin, angular_acceleration;
} TrunkMotion;

Gait gait_standing(const GaitShape *shape, const Root *root);
// Follows root_advance.
void gait_advance(Gait *gait, const GaitShape *shape, const Root *root, double seconds);
// At some hundredths of a second from the present.
TrunkMotion gait_trunk_motion(const Gait *gait, const GaitShape *shape, const Root *root, double later);
// From -1 to 1 at an ordinary pace: how far forward the right arm is, and the left one back.
Jet gait_arm_swing(const Gait *gait, const GaitShape *shape, double later);
// How high a foot is, and by what angle its toes point up.
void gait_foot_air(const Gait *gait, const GaitShape *shape, int side, double *lift, double *toes_up);

// About 1 at an ordinary pace.
static inline double gait_vigour(const Gait *gait, const GaitShape *shape) {
    return gait->stride[1] / (0.85 * shape->leg);
}

// As a motion about the world's origin.
static inline Spatial trunk_velocity(const TrunkMotion *trunk) {
    return (Spatial){trunk->spin, vec_sub(trunk->velocity, vec_cross(trunk->spin, trunk->frame.origin))};
}
