// A hand's move to a point that may itself be moving.
#pragma once

#include "control/voluntary/voluntary.h"

typedef struct {
    Voluntary *voluntary;
    int hand;
    bool in_range;  // whether the hand could get there when it last aimed
    double arrival; // when the first move ends; after that the hand keeps up
    Vec3 aimed_at;
    double aimed_time;
} Pursuit;

// A duration of 0 is the natural one.
Pursuit pursuit_start(Voluntary *voluntary, int hand, Vec3 point, Vec3 velocity, double time,
                      double duration);
// Aims again now and then, if the point has strayed.
void pursuit_tick(Pursuit *pursuit, Vec3 point, Vec3 velocity, double time);
