// What a body can take and hold. For a head that is a star-shaped region of yaw, pitch and roll from the bone
// that its neck stands on. A hand's postures and loads are too many to map, so its joints get ranges and
// limits, and each posture is tried when it is planned.
#pragma once

#include "control/voluntary/inverse.h"

enum { WORKSPACE_SIDE = 5, WORKSPACE_RAYS = WORKSPACE_SIDE * WORKSPACE_SIDE * WORKSPACE_SIDE };

// A lattice of rays through a box of 75, 45 and 35 degrees each way, roll varying fastest. Those through the
// box's surface hold how far the head goes along them, in multiples of the ray; the others hold zero.
typedef struct {
    double reach[WORKSPACE_RAYS];
    double *shares;     // [dof_count]: scales its part in every posture, so that weak joints are spared
    const Limbs *limbs; // with the ranges that postures keep to
} Workspace;

// With even shares, and no limit but the joints' ranges.
Workspace workspace_create(Scope *scope, const Model *model);
// Keeps the head within this much yaw, pitch and roll each way.
void workspace_confine(Workspace *workspace, Vec3 angles);
// An inverse model whose postures lie in the workspace.
Inverse *workspace_inverse(Scope *scope, const Workspace *workspace, const Model *model);
// Finds the shares that let the head go farthest, and how far that is.
void workspace_survey(Scope *scope, Workspace *workspace, const Model *model);
// The farthest angles in the direction of a point in the cube from -1 to 1, times its distance out.
Vec3 workspace_point(const Workspace *workspace, Vec3 cube);
// The bone that the neck stands on, or the ground if that never moves; and its turn from rest.
int neck_base(const Skeleton *skeleton, const Limbs *limbs);
Mat3 workspace_base(const Posture *posture);
// Turns the heads that have goals toward them, as far as the workspace goes. The trunk stays as it is. A
// turn that would strain the neck falls short by up to `eyes_share`, in radians.
void workspace_face(const Workspace *workspace, Posture *posture, const Goal *goals, double eyes_share);
// False if the muscles cannot hold the posture with these loads, or get there. The coordinates that move
// `hands` are then drawn toward rest until they can.
bool workspace_within_strength(Inverse *inverse, Posture *posture, const double *held, Effectors hands);
