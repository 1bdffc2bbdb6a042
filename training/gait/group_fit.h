// Fits a muscle group's net to static optimisation's answers. The samples are what trials asked of the group,
// with ground forces, and the same with other torques and angles, so that the net also knows what a stumble
// needs.
#pragma once

#include "training/fitting/backprop.h"
#include "training/gait/trial.h"

// With random weights.
GroupNet group_net_create(Scope *scope, const MuscleGroup *group, Random random);

typedef struct {
    const Biped *biped;
    int group;
    const DemandLog *logs;
    int log_count;
    int samples, steps;
    double first_rate, last_rate; // of learning
    Random random;
} GroupFit;

// Goes on from the net's weights. Returns the RMS error, in N·m, of the steered dofs' torques for fresh
// samples of what the trials asked.
double group_fit(Scope *scope, const GroupFit *fit, const GroupNet *net);

// One sample's answers, as padded rows of its group's muscles: the activations, and then the weighted torque
// on each dof for a unit of each.
typedef struct {
    const float *rows;
    const float *least; // activations
    int dof_count, blocks;
} Answers;

// Sets the loss's slopes by the outputs, and `torques` to each dof's weighted error.
DECLARE_KERNEL(group_errors, const Answers *answers, const float *outputs, float *errors, float *torques);
