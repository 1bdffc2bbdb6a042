// Picks the postures that a body will be asked for: reaches, key poses, turns of the head, and rest.
#pragma once

#include "base/random.h"
#include "control/voluntary/controller.h"

typedef struct {
    const Controller *controller;
    Inverse *inverse;
    Goal *goals;
    double *values;  // [postural_count]
    double *numbers; // room for those of one posture
    int dimensions;  // how many numbers from 0 to 1 pick a posture
} Explorer;

int explorer_dimensions(const Limbs *limbs);
Explorer *explorer_create(Scope *scope, const Model *model, const Controller *controller);
Explorer **explorers_create(Scope *scope, const Model *model, const Controller *controller, int count);
// Numbers for a posture anywhere. They last until the next call.
const double *explorer_draw(Explorer *explorer, Random *random);
// Leaves the posture in inverse->posture. `extent` scales the head's workspace. With no `variety` every hand
// reaches; with it, some postures are key poses, some limbs rest and some goals are too far.
void explorer_pick(Explorer *explorer, const double *numbers, double extent, Random *variety);
