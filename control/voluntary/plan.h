// A minimum-jerk move of all dofs, from wherever the last plan had them to rest at a posture.
#pragma once

#include "base/scope.h"

typedef struct {
    double *q, *speed, *acceleration;
} Motion;

typedef struct {
    int count;
    double start, duration;
    Motion from;
    double *to;
} Plan;

Motion motion_create(Scope *scope, int count);
Plan *plan_create(Scope *scope, int count);
// Holds a posture from now on.
void plan_hold(Plan *plan, const double *q);
// Starts a move at `time`, with no jump in position, speed or acceleration.
void plan_move(Plan *plan, double time, const double *to, double duration);
void plan_at(const Plan *plan, double time, Motion *motion);

static inline bool plan_done(const Plan *plan, double time) {
    return time >= plan->start + plan->duration;
}

// How long people take over a turn of the head (radians) and a move of the hand (metres).
// A turn of 30 degrees takes 0.4 s.
static inline double natural_duration(double turn, double distance) {
    double turning = 0.2 + 0.382 * turn, reaching = distance > 0 ? 0.45 + 0.7 * distance : 0;
    return turning > reaching ? turning : reaching;
}
