// A body compiled for simulation. It never changes, so any number of simulations and threads may share it.
#pragma once

#include "body/muscle/musculature.h"
#include "body/skeleton/limbs.h"
#include "body/skeleton/mass.h"

typedef struct {
    const Body *body;
    const Skeleton *skeleton;
    const Limbs *limbs;
    const MassLayout *mass;
    const Musculature *musculature;
    uint64_t hash;
} Model;

// Checks the body and sets the tendon lengths that it leaves open. The body must not change afterwards.
Model *model_compile(Scope *scope, Body *body);
