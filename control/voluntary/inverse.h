// The body's inverse model: the activations that give a motion, by inverse dynamics and static optimisation.
// The nets learn from it, and it can stand in for them.
#pragma once

#include "body/engine/model.h"
#include "body/muscle/statics.h"
#include "body/skeleton/posture.h"
#include "control/voluntary/plan.h"

typedef struct {
    Statics *statics;
    Posture *posture;
    double *task_weights; // [task_rows]
    double *compliance;   // [dof_count]: about how readily it gives
    double *yields;       // [dof_count]: the torque that its own spring takes up by giving a little
    double *relaxed;      // [muscle_count]: the least effort that holds the pose
    double *braced;       // the co-contraction nearest half activation that holds it
    double *movement;     // what the motion adds to the blend of those two
    double *blend;
} Inverse;

// `shares` are the workspace's.
Inverse *inverse_create(Scope *scope, const Model *model, const double *shares);
// Takes up new shares.
void inverse_share(Inverse *inverse, const double *shares);
// Sets `relaxed`. Returns the reserve torque that holding the pose would need, where 1 is the most that
// counts as held, and sets `weakest` to the dof that lacks most. `held` has the mass at each effector, or is
// NULL.
double inverse_hold(Inverse *inverse, const double *q, const double *held, int *weakest);
// The same measure for one dof, after inverse_hold.
double inverse_lack(const Inverse *inverse, int dof);
// Sets `braced`, after inverse_hold.
void inverse_brace(Inverse *inverse);
// Sets `movement`, after inverse_brace.
void inverse_move(Inverse *inverse, const Motion *motion, double tone);
