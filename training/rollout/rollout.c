#include "training/rollout/rollout.h"

// Each thread's world has errors of its own, since a failure cannot unwind into another thread.
Rollouts *rollouts_create(Scope *scope, const Executor *executor, World *start) {
    Rollouts *rollouts = NEW(scope, Rollouts, 1);
    size_t size = state_save(start, NULL);
    *rollouts = (Rollouts){.executor = executor,
                           .characters = NEW(scope, const Character *, start->slot_count),
                           .start = NEW(scope, char, size),
                           .start_size = size,
                           .threads = NEW(scope, Rollout, executor->threads)};
    state_save(start, rollouts->start);
    for (int i = 0; i < start->slot_count; i++)
        if (start->slots[i].agent)
            rollouts->characters[rollouts->character_count++] = start->slots[i].agent->character;
    for (int t = 0; t < executor->threads; t++)
        rollouts->threads[t] = (Rollout){.all = rollouts, .worker = t, .scope = scope_trial(scope)};
    return rollouts;
}

Rollouts *rollouts_of_agent(Scope *scope, const Executor *executor, const Model *model,
                            const Controller *controller, AgentSettings settings) {
    World *world = world_create(scope_child(scope), 0, 0);
    world_add(world, character_create(scope, model, controller), settings, &(sinew_root){0},
              SINEW_DETAIL_FULL);
    Rollouts *rollouts = rollouts_create(scope, executor, world);
    scope_destroy(world->scope);
    return rollouts;
}

void rollout_restart(Rollout *rollout) {
    const Rollouts *all = rollout->all;
    if (!rollout->world)
        rollout->world = world_create(rollout->scope, 0, 0);
    state_load(rollout->world, all->start, all->start_size, all->characters, all->character_count);
    rollout->agent = rollout->world->slots->agent;
    rollout->agent->supervisor.commands.tuning = &rollout->parameters->skills;
    if (rollout->agent->voluntary)
        agent_set_tuning(rollout->agent, &rollout->parameters->loop);
}

bool rollout_step(Rollout *rollout) {
    const Simulation *simulation = rollout->agent->simulation;
    world_advance(rollout->world, agent_time(rollout->agent) + simulation->timestep);
    return simulation->diverged < 0;
}

typedef struct {
    Rollouts *rollouts;
    const RolloutBatch *batch;
} Work;

static void play(void *context, int job, int worker, void *result) {
    const Work *work = context;
    const RolloutBatch *batch = work->batch;
    Rollout *rollout = &work->rollouts->threads[worker];
    if (scope_fault(rollout->scope))
        return;
    if (CATCH(rollout->scope))
        return;
    rollout->parameters = &batch->candidates[job / batch->episodes];
    rollout_restart(rollout);
    batch->play(rollout, batch->context, job / batch->episodes, job % batch->episodes, result);
}

static void check(void *context) {
    const Rollouts *rollouts = ((const Work *)context)->rollouts;
    for (int t = 0; t < rollouts->executor->threads; t++)
        if (scope_fault(rollouts->threads[t].scope))
            fail_run(rollouts->executor->scope, NOWHERE, "%s", scope_error(rollouts->threads[t].scope));
}

void rollouts_run(Rollouts *rollouts, const RolloutBatch *batch, void *results) {
    executor_run(rollouts->executor,
                 &(Jobs){WORK_TRIALS, batch->work, batch->candidate_count * batch->episodes, batch->size,
                         results, play, &(Work){rollouts, batch}, check});
}
