// How much of a training is done, and how long the rest will take.
#pragma once

#include "training/session/state.h"

typedef struct {
    double total[WORK_KINDS], done[WORK_KINDS];
    double timed[WORK_KINDS], seconds[WORK_KINDS]; // the work that this process has seen done, and its time
} Pace;

// Counts the work up to the start of the state's pass as done.
void pace_start_pass(Pace *pace, const State *state);
void pace_add(Pace *pace, WorkKind kind, double amount, double seconds);
// Returns the share that is done.
double pace_forecast(const Pace *pace, const Model *model, double *seconds_left);
