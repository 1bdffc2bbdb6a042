// OpenSim's ellipsoid joint as a chain of axes. It turns by three body-fixed angles, R = Ru(a) Rv(b) Rw(c),
// and its origin lies at the radii times R w. In the v-w plane that is an ellipse, which is the sum of two
// circles that turn opposite ways.
#pragma once

#include "body/model/body.h"

enum { ELLIPSOID_AXES = 7 };

typedef struct {
    Mat3 axes;          // u, v and w, in the joint's frame
    Vec3 radii;         // m, along those
    int coordinates[3]; // a, b and c
} EllipsoidJoint;

void ellipsoid_joint_axes(Scope *scope, const EllipsoidJoint *joint, Axis axes[ELLIPSOID_AXES]);
// Whether the bone's first axes are such a chain.
bool ellipsoid_joint_find(Scope *scope, const Bone *bone, EllipsoidJoint *joint);
