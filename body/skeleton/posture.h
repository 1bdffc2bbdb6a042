// Inverse kinematics: the posture nearest to neutral that meets the effectors' goals.
// Each coordinate takes a share of a movement in proportion to its range, and less as it nears an end.
#pragma once

#include "body/skeleton/skeleton.h"

typedef struct {
    bool set;
    Mat3 turn;  // for an effector that gazes: its turn from rest, in world axes
    Vec3 point; // for any other
} Goal;

// Tasks have three rows an effector, in radians or metres.
typedef struct {
    Pose *pose;
    int rows;
    double *neutral, *below, *above, *compliance; // a dof
    double *jacobian;                             // rows by dofs
    double *effort, *give, *system, *multipliers, *change;
} Posture;

Posture *posture_create(Scope *scope, const Skeleton *skeleton);

// Scales each dof's part in a movement.
void posture_share(Posture *posture, const double *shares);

// How far an effector is from its goal: a rotation vector or an offset.
Vec3 goal_error(const Goal *goal, const Pose *pose, int effector);
// The goal that an effector meets in this pose.
Goal goal_at(const Pose *pose, int effector);

// Leaves the answer in posture->pose. It depends on the goals alone; one that cannot be met is approached.
// Dofs that move no effector with a goal stay at rest.
void posture_solve(Posture *posture, const Goal *goals);
// Fills the Jacobian at `pose`, with rows of zeros for effectors whose goal is not set. NULL sets them all.
void posture_linearise(Posture *posture, const Pose *pose, const Goal *goals);
// Adds to q the least change that moves each effector by its offset, after posture_linearise.
void posture_nudge(Posture *posture, const Vec3 *offsets, double *q);
