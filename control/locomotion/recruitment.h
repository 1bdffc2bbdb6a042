// From a muscle group's torques to its activations: exactly, by static optimisation, or by a net that has
// learned that solver's answers.
#pragma once

#include "base/least_squares.h"
#include "control/locomotion/biped.h"
#include "control/voluntary/net.h"

// For each of a group's dofs, in order.
typedef struct {
    float q[MOST_GROUP_DOFS], speed[MOST_GROUP_DOFS], torque[MOST_GROUP_DOFS];
} Demand;

// It takes each angle times ANGLE_INPUT, each speed times SPEED_INPUT, and each torque over its `scales`.
typedef struct {
    Net *net;                       // NULL for a group with no muscles
    double scales[MOST_GROUP_DOFS]; // N·m
} GroupNet;

#define ANGLE_INPUT 2.0f
#define SPEED_INPUT 0.3f

void group_net_inputs(const GroupNet *net, int dof_count, const Demand *demand, float *inputs);

typedef struct {
    const Biped *biped;
    const MuscleGroup *group;
    Pose *pose;
    LeastSquares *problem;           // its values are each muscle's weighted torques for a unit of activation
    int *arm_of;                     // beside those values: the place in `arms`
    double weights[MOST_GROUP_DOFS]; // of a N·m that is missed, against a unit of activation
    double *arms, *scratch;
    double *lengths, *speeds; // [muscle_count]
} Recruiter;

Recruiter *recruiter_create(Scope *scope, const Biped *biped, const MuscleGroup *group);
// Finds the least squared activations, in problem->x. The muscles are linearised about the activations that
// are there already, and then about each answer, `rounds` times in all.
void recruiter_solve(Recruiter *recruiter, const Demand *demand, int rounds);
