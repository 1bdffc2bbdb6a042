// Trials of one swimmer in open water, from rest at the origin and facing +x. Eight share a world.
#pragma once

#include "control/world/swimmers.h"
#include "training/executor/executor.h"

typedef struct {
    const SwimGait *gait; // NULL for twitches
    SwimOrder order;
} SwimTrial;

// From the end of the settling time. Distances are in lengths.
typedef struct {
    Vec3 travel;
    double path;    // the length of the way that its centre took
    double turned;  // rad to the left
    double effort;  // the mean squared activation
    double sweep;   // of the last mass, from side to side, in the last beat of a stroke
    double reached; // s from the start; 0 if it did not
    double nearest; // that its mouth came to a target
    bool diverged;
} SwimOutcome;

typedef struct {
    double settling, seconds; // the second is the whole
} SwimSpan;

#define STEADY_SPAN ((SwimSpan){8, 12})

typedef struct {
    const Executor *executor;
    const SoftBody *body;
    World **worlds;    // [threads]
    double time_scale; // of the trials, beside those of a fish of 0.3 m
} SwimPool;

SwimPool swim_pool_create(Scope *scope, const Executor *executor, const SoftBody *body);
// The span is that for a fish of 0.3 m.
void swim_trials_run(const SwimPool *pool, const SwimTrial *trials, int count, SwimSpan span,
                     SwimOutcome *outcomes);
// A target anywhere within ten lengths, but not within one.
SwimOrder random_target(const SwimPool *pool, const SwimGait *gait, Random *random);
