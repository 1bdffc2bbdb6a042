// Sobol samples of pose, speed and acceleration along natural moves, with the inverse model's answers.
#pragma once

#include "training/training.h"

// A region answers for the error of one effector.
enum { TASK_ROWS = 3 };

// Row s of each array belongs to sample s. Muscles stand region by region, each padded to whole blocks.
typedef struct {
    int count, dofs, width, effectors;
    int *column_of; // a muscle
    Motion motion;
    double *tones, *held;      // the second has a mass an effector
    float *targets[NET_KINDS]; // a column
    float *blends;             // a column: the activation to which the movement is added
    float *gains;              // TASK_ROWS by columns: how activation errors would move the effector
} Samples;

// Leaves out the poses that the body cannot hold, and fails if that is most of them.
Samples *samples_draw(const Training *training);
Motion sample_motion(const Samples *samples, int index);

// Divides the muscles among regions.
void find_regions(Training *training);
// Gives each region its postural coordinates: the samples' principal components.
void find_coordinates(const Training *training, const Samples *samples);
