// Closed-loop trials: the same random moves under each of several tunings.
#pragma once

#include "training/training.h"

enum { MOST_CANDIDATES = 64 };

// Mean errors during and at the end of each move, and mean speed to and fro then. Metres count as several
// radians.
typedef struct {
    double tracking, held, ringing;
} LimbErrors;

typedef struct {
    LimbErrors limbs[MOST_LIMBS];
    LoopErrors *errors; // an effector; NULL if not wanted
} Outcome;

typedef struct {
    const Training *training;
    Agent **agents; // a worker
    Goal *goals;    // a move and an effector
    double *poses;  // a move and a dof: for the dofs that move no effector
    int moves;
    double tone, settling_time;
    double margin; // by which the gains are raised
    Tuning candidates[MOST_CANDIDATES];
    Outcome outcomes[MOST_CANDIDATES];
    int count;
} Trials;

// With goals that the body can hold.
Trials *trials_create(const Training *training, EngineKind engine, int moves, uint64_t stream);
// Fills the outcomes. `stage` names the work for the progress bar, or is NULL.
void trials_run(Trials *trials, const char *stage);
