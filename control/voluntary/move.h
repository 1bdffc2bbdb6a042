// From the posture in which the plan ends to the moves that get there.
#pragma once

#include "control/voluntary/voluntary.h"

// What a command names: an effector's limb, or the dofs of a pose.
typedef struct {
    Effectors aimed;
    const double *posed;
} Named;

// Sends toward the posture every dof that is not already bound there, and the named ones in any case. An arm
// that no pose holds moves as a whole. A hand that must go a long way round takes longer over it, unless the
// duration is given.
void move_start(Voluntary *voluntary, Named named, double time, double duration);
