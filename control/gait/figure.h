// Poses a skeleton quickly, for reading. A bone's pose is given as its move from rest, so a joint at rest
// costs nothing.
#pragma once

#include "base/lanes.h"
#include "body/skeleton/skeleton.h"
#include "control/gait/gait.h"

typedef enum { LEG_THIGH, LEG_SHANK, LEG_FOOT, LEG_TOES, LEG_PARTS } LegPart;

typedef struct {
    int bones[LEG_PARTS];
    Vec3 joints[LEG_PARTS], heel; // at rest
    Mat3 axes[2];                 // of the thigh and the shank at rest
    int dofs[3];                  // of the hip, the knee and the ankle that turn most about z; or -1
    double signs[3];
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
void figure_walk(const Figure *figure, const Gait *gait, const TrunkMotion *trunk, Rigid *parts);
// Sets the legs' chief coordinates to about what those moves make them.
void figure_leg_angles(const Figure *figure, const TrunkMotion *trunk, const Rigid *parts, double *q);
double axis_amount(const Skeleton *skeleton, const Axis *axis, const double *q);
// Fills a move for each bone after the ground, whose own is the trunk's. `bends` says of each whether its
// joint can be away from rest. `leg_parts` may be NULL, to pose the legs by `q` too.
DECLARE_KERNEL(figure_pose, const Figure *figure, const bool *bends, const double *q, const Rigid *leg_parts,
               Rigid *moves);
// Seven floats for each bone after the ground, as the API gives them.
DECLARE_KERNEL(figure_write, const Figure *figure, const Rigid *moves, float *out);
