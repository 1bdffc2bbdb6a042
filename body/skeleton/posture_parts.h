// What posture.c and posture_solve.c share.
#pragma once

#include "body/skeleton/posture.h"

// The Jacobian of the sought effectors by the active postural coordinates.
void posture_reduce(Posture *posture, Effectors sought);
// Turns the task offsets in `multipliers` into the change of least weighted size that gives them.
void posture_distribute(Posture *posture, int rows, double slack);

static inline double room_for(const Postural *postural, double effort) {
    return effort > 0 ? postural->above : postural->below;
}

// The sum of the fourth powers of effort over room, for a coordinate and its partners.
static inline double crowding(const Posture *posture, int p) {
    const Postural *posturals = posture->limbs->posturals;
    double sum = 0;
    int other = p;
    do {
        sum += square(square(posture->effort[other] / room_for(&posturals[other], posture->effort[other])));
        other = posturals[other].partner;
    } while (other != p);
    return sum;
}
