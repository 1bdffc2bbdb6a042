// What a net's fit leaves of a head's error is mostly smooth, as the fit's loss only guesses how activations
// move it. So the head is made to hold many postures, and the pose net's last layer takes up the errors that
// are seen.
#pragma once

#include "training/executor/executor.h"
#include "training/sampling/recipe.h"

// Only for a body that is a neck and no more; others are left as they are. `index` is the round's.
void calibrate(const Executor *executor, const Model *model, const Recipe *recipe, int index,
               Controller *controller);
// The work of that, as the executor counts it.
double calibration_work(const Model *model, const Recipe *recipe, int index, const Controller *controller);
