// Teaches a soft body to swim, and stores that in a folder of nets.
#pragma once

#include "training/session/training.h"
#include "training/swimming/swim_exam.h"

enum { SWIM_ROUNDS = 4 };

typedef struct {
    Ending ending;
    int round;            // that it has reached
    const SwimExam *exam; // NULL unless it has just finished
} SwimTrained;

// The factor of every stage's generations: the effort's, or that of a training file, which may be NULL.
double swim_training_length(Scope *scope, Effort effort, const char *path);
// The training's model is not used.
SwimTrained train_swimming(const Training *training, const SoftBody *body, double length);
