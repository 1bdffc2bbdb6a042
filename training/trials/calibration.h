// A fit's loss only guesses how activations move the body, and much of the error that this leaves is smooth.
// So the body is made to hold many postures, and the pose nets' last layers take up the errors that are seen.
#pragma once

#include "training/executor/executor.h"
#include "training/sampling/recipe.h"

// `index` is the round's. Only a round that refines its gains has a calibration.
void calibrate(const Executor *executor, const Model *model, const Recipe *recipe, int index,
               Controller *controller);
// The work of that, as the executor counts it.
double calibration_work(const Model *model, const Recipe *recipe, int index);
