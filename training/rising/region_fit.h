// Fits the regions' nets to static optimisation's answers for the whole body. The samples are what rollouts
// asked, and the same with other angles, speeds and torques.
#pragma once

#include "training/fitting/imitation.h"
#include "training/rising/demands.h"

// A copy of `start`; or with random weights, if that is NULL.
RegionNets *region_nets_begin(Scope *scope, const BodyMap *map, const RegionNets *start, Random random);

typedef struct {
    const Character *character; // whose conditions the answers allow for
    Demands demands;
    int samples;
    Schedule schedule;
    Random random;
} RegionFit;

// Goes on from the nets' weights.
void region_fit(const Executor *executor, const RegionFit *fit, const RegionNets *nets);
