// Fits a muscle group's net to static optimisation's answers. The samples are what trials asked of the group,
// with ground forces, and the same with other torques and angles, so that the net also knows what a stumble
// needs.
#pragma once

#include "training/fitting/imitation.h"
#include "training/gait/trial.h"

// With random weights.
GroupNet group_net_create(Scope *scope, const MuscleGroup *group, Random random);

typedef struct {
    const Biped *biped;
    int group;
    const DemandLog *logs;
    int log_count;
    int samples;
    Schedule schedule;
    Random random;
} GroupFit;

// Goes on from the net's weights. Returns the RMS error, in N·m, of the steered dofs' torques for fresh
// samples of what the trials asked.
double group_fit(Scope *scope, const GroupFit *fit, const GroupNet *net);
