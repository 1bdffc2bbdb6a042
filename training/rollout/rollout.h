// Episodes that each start from a copy of one world's state, under parameters of their own. They run on the
// executor's threads and ranks, and its journal keeps their results.
#pragma once

#include "control/state/state.h"
#include "training/executor/executor.h"
#include "training/rollout/parameters.h"

// One thread's world. Its first agent is the one that the parameters control.
typedef struct {
    const struct Rollouts *all;
    int worker;
    Scope *scope;
    World *world;
    Agent *agent;
    const ControlParameters *parameters;
} Rollout;

typedef struct Rollouts {
    const Executor *executor;
    const Character **characters; // [character_count]
    size_t character_count;
    char *start;
    size_t start_size;
    Rollout *threads; // [executor->threads]
} Rollouts;

// Plays an episode under one of the candidates, and fills its result, which starts as zeros. That must not
// depend on the thread.
typedef void Episode(Rollout *rollout, void *context, int candidate, int episode, void *result);

typedef struct {
    const ControlParameters *candidates; // [candidate_count]
    int candidate_count;
    int episodes; // for each candidate
    double work;  // in one episode, as the executor counts it
    size_t size;  // of one result, in bytes
    Episode *play;
    void *context;
} RolloutBatch;

// They start from the world as it is now.
Rollouts *rollouts_create(Scope *scope, const Executor *executor, World *start);
// The same from one agent, at rest and alone.
Rollouts *rollouts_of_agent(Scope *scope, const Executor *executor, const Model *model,
                            const Controller *controller, AgentSettings settings);
// Fills [candidate_count][episodes] results.
void rollouts_run(Rollouts *rollouts, const RolloutBatch *batch, void *results);

// Goes back to the start.
void rollout_restart(Rollout *rollout);
// Takes one of the agent's steps. False once it has diverged.
bool rollout_step(Rollout *rollout);
