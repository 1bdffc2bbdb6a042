// The trials on which a gait is tuned.
#pragma once

#include "training/gait/trial.h"

typedef enum {
    TRIAL_ORDINARY, // a walk at an ordinary pace, and then shoves
    TRIAL_PACE,     // a slow walk or a fast one, and then a turn
    TRIAL_HAZARD,   // a slope, a kerb or a long delay, a shove, and a stop
    TRIAL_SHOVED_ALONG,
    TRIAL_SHOVED_ASIDE,
    TRIAL_SHUFFLE, // backward, sideways or round on the spot, and a stop
    TRIAL_CROUCH,
    TRIAL_KINDS
} TrialKind;

// Each kind has variants, which successive `turns` go through. `severity` scales the shoves, from 0 to 1.
GaitTrial course_trial(const Biped *biped, TrialKind kind, int turn, double severity, Random random);
// With no orders yet.
GaitTrial trial_lasting(double duration, uint64_t seed);
void trial_order(GaitTrial *trial, double time, GaitGoal goal);
// The direction is in rad to the left of forward, and the impulse is for a body of 75 kg.
void trial_shove(GaitTrial *trial, const Biped *biped, double time, double direction, double impulse);
