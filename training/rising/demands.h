// What manoeuvres ask of the muscles, as rollouts find it.
#pragma once

#include "training/executor/executor.h"
#include "training/rising/stunt.h"

enum { DEMANDS_A_ROLLOUT = 100 };

// Each row is the tone, and then every dof's value, its speed and its torque.
typedef struct {
    int count, dof_count;
    float *rows;
} Demands;

// The manoeuvres are shaken, since tuning will change them.
Demands demands_collect(Scope *scope, const Executor *executor, const Character *character, int rollouts,
                        Random random);
// `values` is [3 * dof_count], and holds the demand's arrays.
BodyDemand demands_draw(const Demands *demands, Random *random, double *values);
