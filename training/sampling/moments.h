// Moments of the moves that a body will be asked for, and the loads that it carries in them.
#pragma once

#include "training/sampling/explorer.h"

// The first numbers of a moment shape its move; the rest pick the two postures that the move joins.
enum { AMPLITUDE, PHASE, PACE, TONE, SWERVE, SHAPE_NUMBERS };

// A moment of a minimum-jerk move, nearer its first posture. That is picked with no variety if `focused`.
void draw_motion(Explorer *explorer, const double *numbers, bool focused, Random *random, Motion motion);
// Fills `held`, which starts as zeros, and slows the move to suit. Returns the reserve that the pose needs.
double draw_loads(Inverse *inverse, double heaviest, Random *random, Motion motion, double *held);
