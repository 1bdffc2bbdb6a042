// Tasks for reinforcement learning: how an episode starts, what it observes, and what it earns.
#pragma once

#include "control/world/world.h"

typedef struct {
    sinew_task_kind kind;
    const Character *character;
    bool goals;
    int effector;     // that reaches, or -1
    double period;    // s
    double variation; // from 0 to 1
    Bytes start;      // the saved world that every episode begins as
    sinew_agent agent;
    Vec3 rest;     // the target that the effector meets at rest
    double height; // m, of the centre of mass at the start
    int action_size, observation_size;
} Task;

typedef struct {
    double reward, error;
    int end; // 0, SINEW_EPISODE_FELL or SINEW_EPISODE_DIVERGED
} TaskOutcome;

// It ends with the scope.
Task task_create(Scope *scope, const sinew_task_def *def);
// These two fail in the world's scope.
void task_start(const Task *task, World *world, uint64_t seed);
void task_act(const Task *task, Agent *agent, const float *action);
// Fills the observation. The reward is that of a period which ends so.
TaskOutcome task_observe(const Task *task, const Agent *agent, Vec3 target, float *observation);

static inline bool task_turns_head(const Task *task) {
    return task->effector >= 0 && task->character->model->body->effectors[task->effector].gazes;
}
