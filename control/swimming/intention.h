// Hunger, fear and libido, and the one intention that they choose (Tu and Terzopoulos 1994).
#pragma once

#include "control/swimming/perception.h"

// An intention lasts at least this long, unless fear ends it or it is fulfilled.
#define LEAST_INTENTION 2.0 // s
#define RECEPTIVE 0.6       // the libido from which a swimmer courts

Mind mind_start(const Habits *habits, Random random, Vec3 forward, double time);
// Once a `period`.
void mind_update(Mind *mind, const Habits *habits, const Waters *waters, const Percept *percept,
                 double period);
// It has eaten or mated, and goes back to its school or its wandering.
void mind_fulfil(Mind *mind, const Habits *habits, double time);
