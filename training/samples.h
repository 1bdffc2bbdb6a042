// Sobol samples of pose, speed and acceleration along natural moves, with the inverse model's answers.
#pragma once

#include "training/training.h"

// Picks goals within the workspace, and the postures that meet them.
typedef struct {
    const Controller *controller;
    Inverse *inverse;
    Goal *goals;
    int dimensions; // how many numbers from 0 to 1 pick a set of goals
    int *dofs;      // that move an effector which does not gaze
    int dof_count;
} Explorer;

Explorer *explorer_create(Scope *scope, const Model *model, const Controller *controller);
// Sets the goals, and leaves their posture in inverse->posture. `extent` scales the head's workspace.
void explorer_pick(Explorer *explorer, const double *numbers, double extent);

// Row s of each array belongs to sample s. Muscles stand region by region, each padded to whole blocks.
typedef struct {
    int count, dofs, width, task_rows;
    int *column_of; // a muscle
    Motion motion;
    double *tones;
    float *targets[NET_KINDS]; // a column
    float *blends;             // a column: the activation to which the movement is added
    float *gains;              // task rows by columns: how activation errors would move the effectors
} Samples;

// Leaves out the poses that the body cannot hold, and fails if that is most of them.
Samples *samples_draw(const Training *training);
Motion sample_motion(const Samples *samples, int index);

// Divides the muscles among regions.
void find_regions(const Training *training);
// Gives each region its postural coordinates: the samples' principal components.
void find_coordinates(const Training *training, const Samples *samples);
