// Picks the postures that a body will be asked for: reaches, key poses, turns of the head, and rest.
#pragma once

#include "base/random.h"
#include "control/voluntary/controller.h"
#include "training/sampling/sensitivity.h"

typedef struct {
    const Controller *controller;
    Inverse *inverse;
    Sensitivity *sensitivity; // of that
    const Limbs *widest;      // within which goals that are too far are sought
    LoopSolver *loops;        // NULL without loops
    Goal *goals;
    double *values;   // [postural_count]
    double *numbers;  // room for those of one posture
    int dimensions;   // how many numbers from 0 to 1 pick a posture
    double easy_lack; // as inverse_hold measures it
} Explorer;

int explorer_dimensions(const Limbs *limbs);
Explorer *explorer_create(Scope *scope, const Model *model, const Controller *controller);
Explorer **explorers_create(Scope *scope, const Model *model, const Controller *controller, int count);
// Whether the muscles hold the posture about as well as they hold rest. It calls inverse_hold.
bool explorer_holds_easily(const Explorer *explorer, const double *q, const double *loads);
// Numbers for a posture anywhere. They last until the next call.
const double *explorer_draw(Explorer *explorer, Random *random);
// Leaves the posture in inverse->posture. `extent` scales the head's workspace. With no `variety` every hand
// reaches; with it, some postures are key poses, some limbs rest and some goals are too far.
void explorer_pick(Explorer *explorer, const double *numbers, double extent, Random *variety);
