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

// The first comes from the side in a walk. The others meet a standing body, and send it that way.
typedef enum { SHOVE_WALKING, SHOVE_FORWARD, SHOVE_BACKWARD, SHOVE_ASIDE, SHOVE_KINDS } ShoveKind;

typedef struct {
    double impulses[SHOVE_KINDS]; // N·s, for a body of 75 kg
} Shoves;

// At a severity of 1 they are about what the bundled gait withstands.
Shoves usual_shoves(const Biped *biped, double severity);
// Each kind has variants, which successive `turns` go through.
GaitTrial course_trial(const Biped *biped, TrialKind kind, int turn, Shoves shoves, Random random);
// One shove of just this impulse, and the time to recover from it.
GaitTrial shove_trial(const Biped *biped, ShoveKind kind, double impulse, Random random);
// What the impulses are multiplied by for this body's mass.
double shove_scale(const Biped *biped);
// With no orders yet.
GaitTrial trial_lasting(double duration, uint64_t seed);
void trial_order(GaitTrial *trial, double time, GaitGoal goal);
// The direction is in rad to the left of forward, and the impulse is for a body of 75 kg.
void trial_shove(GaitTrial *trial, const Biped *biped, double time, double direction, double impulse);
