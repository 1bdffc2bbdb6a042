// Poses a skeleton quickly, for reading. A bone's pose is given as its move from rest, so a joint at rest
// costs nothing.
#pragma once

#include "base/lanes.h"
#include "body/skeleton/skeleton.h"
#include "control/gait/gait.h"

typedef enum { LEG_THIGH, LEG_SHANK, LEG_FOOT, LEG_TOES, LEG_PARTS } LegPart;

// The joint above a part, as turns about z, then x, then y. An oblique hinge counts by its share of the
// nearest of those.
typedef struct {
    Vec3 range[2];    // rad from rest, the least and the most
    Vec3 sines[2];    // of those, as far as a right angle
    int dofs[3];      // by axis, or -1
    double shares[3]; // rad about the axis for one of the dof's
} LegJoint;

typedef struct {
    int bones[LEG_PARTS];
    Vec3 joints[LEG_PARTS], heel; // at rest
    Vec3 farthest_knee;           // where the hip's most extension puts it
    double thigh, shank, length;  // m
    Quat from_rest[2];            // takes the thigh, and the shank, to lie along y
    LegJoint ranges[LEG_PARTS];
} Leg;

// A joint axis at rest.
typedef struct {
    const Axis *axis;
    int dof;
    Vec3 direction, point;
    double amount;
    bool plain; // it turns by its dof, about a line through its bone's origin
} Hinge;

typedef struct {
    const Skeleton *skeleton;
    Rigid *rest;   // [bone_count]
    int *parents;  // [bone_count]
    Hinge *hinges; // [mobility_count]
    bool has_legs; // named femur, tibia, talus and toes, with _r and _l
    Leg legs[2];
    int *leg_parts;  // [bone_count]: side * LEG_PARTS + part, or -1
    GaitShape shape; // a man's, if it has no legs
} Figure;

Figure figure_create(Scope *scope, const Skeleton *skeleton);
// The moves of the legs' bones that put the feet on their footprints, two sides of LEG_PARTS.
DECLARE_KERNEL(figure_walk, const Figure *figure, const Gait *gait, Rigid trunk, Rigid *parts);
// Sets the legs' coordinates to about what those moves make them.
void figure_leg_angles(const Figure *figure, Quat trunk, const Rigid *parts, double *q);
// Each by its axis, for turns about z, then x, then y.
Vec3 leg_joint_angles(Quat turn);
double axis_amount(const Skeleton *skeleton, const Axis *axis, const double *q);
// Fills a move for each bone after the ground, whose own is the trunk's. `bends` says of each whether its
// joint can be away from rest. `leg_parts` may be NULL, to pose the legs by `q` too.
DECLARE_KERNEL(figure_pose, const Figure *figure, const bool *bends, const double *q, const Rigid *leg_parts,
               Rigid *moves);
// Seven floats for each bone after the ground, as the API gives them. Places are multiplied by `scale`.
DECLARE_KERNEL(figure_write, const Figure *figure, const Rigid *moves, double scale, float *out);

// Along a segment, and as nearly to the side as can be.
static inline Mat3 segment_axes(Vec3 along, Vec3 side) {
    Vec3 y = vec_unit(along), x = vec_unit(vec_cross(y, side));
    return (Mat3){x, y, vec_cross(x, y)};
}
