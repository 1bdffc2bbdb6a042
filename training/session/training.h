// Trains a body's controller in rounds: sample its inverse model, fit nets to the samples, tune the loop, and
// keep the controller if it is the best so far.
#pragma once

#include "training/sampling/survey.h"
#include "training/session/state.h"

#include <stdatomic.h>

typedef struct {
    Scope *scope;
    const Model *model;
    Recipe recipe;
    const char *folder;
    bool replace; // nets for another body that the folder may hold
    int threads;
    Cluster cluster;
    double slice;                   // as the executor's
    double deadline;                // by the wall clock; 0 for none
    const atomic_bool *interrupted; // or NULL
    const Progress *progress;       // or NULL
} Training;

typedef enum { TRAINING_FINISHED, TRAINING_WAS_FINISHED, TRAINING_OUT_OF_TIME, TRAINING_INTERRUPTED } Ending;

typedef struct {
    Ending ending;
    const State *state;   // NULL if it was finished already
    const Survey *survey; // the same
    bool stored;          // whether the folder holds this training's best controller
} Trained;

// The edition of the body that the folder was started with, unless its nets are to be replaced.
const Model *training_edition(const Training *training);
// The nets depend on the body and the recipe, but not on the threads, the ranks or any stops.
Trained train(const Training *training);
// After a slice, on every rank: why to stop now, or else TRAINING_FINISHED, which is 0.
Ending training_must_stop(const Training *training, const Executor *executor);
// Keeps the libraries from starting threads or aborting. Call it before any fit.
void prepare_numerics(void);
