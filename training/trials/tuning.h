// What a round learns from closed-loop trials. `index` is the round's.
#pragma once

#include "training/sampling/samples.h"

enum { FOCUS_POSTURES = 12 };

// Finds each region's reflex gains, the lead and the correction rate. After the first round, half the trials
// have loads, pushes and sensor noise.
void tune_loop(const Executor *executor, const Model *model, const Recipe *recipe, int index,
               Controller *controller);
// Finds the postures that the controller holds worst.
void find_focus(const Executor *executor, const Model *model, const Recipe *recipe, int index,
                const Controller *controller, Focus *focus);
// The work of those two, as the executor counts it.
double tuning_work(const Model *model, const Recipe *recipe, int index);
