// How a body is changed to fit a subject. A point X of a bone, in the world in the reference pose, takes the
// shape
//     Y = X + G·(X − centre) + A·(X − the bone's centre) + warp(X) + the bone's detail(X),
// where G and A are symmetric strains of the whole and of the bone. The bone's rigid move takes Y into the
// scan.
#pragma once

#include "body/skeleton/skeleton.h"
#include "tools/registration/radial_field.h"

// A strain is one even stretch, one along each axis, and a shear about each.
enum { STRAINS = 7 };

typedef struct {
    Vec3 centre;
    Mat3 axes;
    double values[STRAINS];
} Strain;

typedef struct {
    const Pose *reference;
    Strain whole;
    Strain *strains; // [bone_count]
    RadialField warp;
    RadialField *details; // [bone_count]
    Frame *moves;         // [bone_count]
    double fat;           // m by which a skin lies further out than the body's own
    bool separate; // the moves say nothing of the joints, for each bone was scanned in a frame of its own
} BodyDeformation;

// The displacement of a point for a unit of one of a strain's values.
Vec3 strain_mode(const Strain *strain, int mode, Vec3 point);
Vec3 deformed_shape(const BodyDeformation *deformation, int bone, Vec3 point);
// The slopes of that along x, y and z, over about `step` metres.
Mat3 deformed_slopes(const BodyDeformation *deformation, int bone, Vec3 point, double step);

// How far a joint may turn and part in a scan: covariances, in the reference pose's world axes.
typedef struct {
    Vec3 centre;
    Mat3 turn, shift;             // rad² and m², along its own coordinates
    Mat3 turn_slack, shift_slack; // the same every way, by which one subject's joint differs from another's
} JointFreedom;

JointFreedom joint_freedom(const Pose *reference, int bone, bool under_skin);
