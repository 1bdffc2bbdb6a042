// The orientations that a head can take and hold, as a star-shaped region of yaw, pitch and roll.
#pragma once

#include "control/voluntary/inverse.h"

enum { WORKSPACE_SIDE = 5, WORKSPACE_RAYS = WORKSPACE_SIDE * WORKSPACE_SIDE * WORKSPACE_SIDE };

// A lattice of rays through a box of 75, 45 and 35 degrees each way, roll varying fastest. Those through the
// box's surface hold how far the head goes along them, in multiples of the ray; the others hold zero.
typedef struct {
    double reach[WORKSPACE_RAYS];
    double *shares; // a dof: scales its part in every posture, so that weak joints are spared
} Workspace;

// With even shares, and no limit but the joints' ranges.
Workspace workspace_create(Scope *scope, const Skeleton *skeleton);
// Finds the shares that let the head go farthest, and how far that is.
void workspace_survey(Scope *scope, Workspace *workspace, const Model *model);
// The farthest angles in the direction of a point in the cube from -1 to 1, times its distance out.
Vec3 workspace_point(const Workspace *workspace, Vec3 cube);
// The turn, with its angles drawn in toward zero as far as needed to lie inside.
Mat3 workspace_limit(const Workspace *workspace, Mat3 turn);
