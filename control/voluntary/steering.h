// Whether the muscles can steer a limb at a posture: hold it there stably, with torque to spare each way at
// each of its joints. Where they cannot, the least error grows until the limb falls, or flips past a muscle's
// line.
#pragma once

#include "control/voluntary/workspace.h"

typedef struct {
    const Limbs *whole; // with the body's own ranges
    Inverse *inverse;
    LoopSolver *loops;
    const int *dofs; // the limb's
    int count;
    double (*spares)[2]; // [count]: the torque that is wanted, down and up
    double *passive;     // [muscle_count]: N, at rest
    double *held;        // the problem's residual while it just holds the posture
    Inertia *carried;    // [bone_count], scratch
    double *reflexes;    // [dof_count][dof_count], their stiffness
    double *stiffness;   // [count][count]
} Steering;

Steering *steering_create(Scope *scope, const Workspace *workspace, const Model *model, const int *dofs,
                          int count);
// Asks no more of any joint than the muscles can well give at this posture. False if they cannot hold it.
bool steering_calibrate(Steering *steering, double *q);
// It first closes any loops in `q`.
bool can_steer(Steering *steering, double *q);

// Over the limbs that move hands and have limits; NULL if there are none, or if they cannot hold rest.
Steering *steering_of_hands(Scope *scope, const Workspace *workspace, const Model *model);
// The limits are convex, and keep clear of every edge. So where they keep a hand from its goal, this takes
// the posture past them, if the muscles can hold it stably there and bring it back. `steering` may be NULL.
void steering_stretch(Steering *steering, Posture *posture, int hand, Goal goal);
