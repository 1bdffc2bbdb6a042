// Tasks for reinforcement learning, with their episodes spread over threads.
#include "control/api/api.h"
#include "control/task/picture.h"

#include <stdatomic.h>
#include <string.h>

enum { LARGEST_PICTURE = 4096, MOST_EPISODES = 1 << 20 };
static const double USUAL_PERIOD = 0.02, LONGEST_PERIOD = 10; // s

struct sinew_task {
    Scope *scope;
    Task task;
    Workers *workers;   // NULL for the caller's thread alone
    const Mesh *meshes; // NULL until it is first drawn
};

static sinew_task *create_task(Scope *scope, const sinew_task_def *def) {
    sinew_task *task = NEW(scope, sinew_task, 1);
    *task =
        (sinew_task){scope, task_create(scope, def),
                     def->threads && def->threads != 1 ? workers_create(scope, def->threads) : NULL, NULL};
    return task;
}

sinew_status sinew_task_create(const sinew_task_def *def, sinew_task **task, sinew_task_info *info) {
    sinew_task_def given;
    if (!api_read_def(&given, sizeof given, def) || !given.body || !task || !info ||
        info->size < sizeof info->size)
        return api_refuse(SINEW_BAD_INPUT, "sinew_task_create needs a def with its size and body set, a "
                                           "place for the task, and an info with its size set");
    *task = NULL;
    given.period = given.period == 0 ? USUAL_PERIOD : given.period;
    if ((unsigned)given.kind > SINEW_TASK_WALK || !(given.period > 0 && given.period <= LONGEST_PERIOD) ||
        !(given.variation >= 0 && given.variation <= 1))
        return api_refuse(SINEW_BAD_INPUT,
                          "a task needs a known kind, a period of up to 10 s, and a variation from 0 to 1");
    Scope *scope = scope_create();
    if (!scope)
        return api_refuse(SINEW_FAILED, "out of memory");
    if (CATCH(scope)) {
        sinew_status status = api_failure(scope);
        scope_destroy(scope);
        return status;
    }
    const Task *made = &(*task = create_task(scope, &given))->task;
    sinew_task_info found = {
        info->size,        made->character,        made->agent,
        made->action_size, made->observation_size, {made->rest.x, made->rest.y, made->rest.z}};
    memcpy(info, &found, info->size < sizeof found ? info->size : sizeof found);
    return SINEW_OK;
}

void sinew_task_destroy(sinew_task *task) {
    scope_destroy(task ? task->scope : NULL);
}

// NULL unless the world holds an episode of the task.
static Agent *find_agent(const Task *task, const sinew_world *world) {
    Agent *agent = world ? world_find(world->world, task->agent) : NULL;
    return agent && agent->character == task->character && agent->detail == SINEW_DETAIL_FULL &&
                   agent->settings.open_loop != task->goals
               ? agent
               : NULL;
}

typedef struct {
    const Task *task;
    sinew_episodes episodes;
    atomic_int failed; // an episode whose world's scope has the error, or -1
} Batch;

static void step_episode(void *context, int index, int worker) {
    (void)worker;
    Batch *batch = context;
    const Task *task = batch->task;
    const sinew_episodes *e = &batch->episodes;
    World *world = e->worlds[index]->world;
    if (e->orders[index] == SINEW_EPISODE_WAIT)
        return;
    if (CATCH(world->scope)) {
        batch->failed = index;
        return;
    }
    if (e->orders[index] == SINEW_EPISODE_START) {
        task_start(task, world, e->seeds[index]);
    } else {
        task_act(task, world_find(world, task->agent),
                 &e->actions[(size_t)index * (size_t)task->action_size]);
        world_advance(world, world->time + task->period);
    }
    TaskOutcome outcome = task_observe(task, world_find(world, task->agent), vec_from(&e->targets[3 * index]),
                                       &e->observations[(size_t)index * (size_t)task->observation_size]);
    e->rewards[index] = e->orders[index] == SINEW_EPISODE_START ? 0 : outcome.reward;
    e->errors[index] = outcome.error;
    e->ends[index] = (uint8_t)outcome.end;
}

static sinew_status check_episode(const Task *task, const sinew_episodes *e, size_t index) {
    if (!e->worlds[index] || e->orders[index] > SINEW_EPISODE_WAIT ||
        !api_is_within(&e->targets[3 * index], LONGEST))
        return api_refuse(SINEW_BAD_INPUT, "episode %zu needs a world, a known order and a finite target",
                          index);
    if (e->orders[index] != SINEW_EPISODE_STEP)
        return SINEW_OK;
    if (!find_agent(task, e->worlds[index]))
        return api_refuse(SINEW_BAD_INPUT, "episode %zu has not been started; start or reset it first",
                          index);
    const float *action = &e->actions[index * (size_t)task->action_size];
    for (int i = task->goals; i < task->action_size; i++)
        if (isnan(action[i]))
            return api_refuse(SINEW_BAD_INPUT, "value %d of episode %zu's action is not a number", i, index);
    return SINEW_OK;
}

sinew_status sinew_task_step(sinew_task *task, const sinew_episodes *episodes) {
    Batch batch = {.task = task ? &task->task : NULL, .failed = -1};
    const sinew_episodes *e = &batch.episodes;
    if (!api_read_def(&batch.episodes, sizeof *e, episodes) || !task || e->count > MOST_EPISODES ||
        !e->worlds || !e->orders || !e->seeds || !e->targets || !e->actions || !e->observations ||
        !e->rewards || !e->errors || !e->ends)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_task_step needs a task, and episodes with their size and all of their arrays set");
    for (size_t i = 0; i < e->count; i++)
        if (check_episode(batch.task, e, i))
            return SINEW_BAD_INPUT;
    if (task->workers && e->count > 1)
        workers_run(task->workers, (int)e->count, step_episode, &batch);
    else
        for (int i = 0; i < (int)e->count; i++)
            step_episode(&batch, i, 0);
    return batch.failed < 0 ? SINEW_OK : api_failure(e->worlds[batch.failed]->world->scope);
}

static sinew_status draw(sinew_task *task, const Agent *agent, const double target[3], Picture picture) {
    if (CATCH(task->scope))
        return api_failure(task->scope);
    if (!task->meshes)
        task->meshes = bone_meshes(task->scope, agent->simulation->model->skeleton);
    Scope *scratch = scope_child(task->scope);
    task_draw(scratch, &task->task, agent, task->meshes, vec_from(target), picture);
    scope_destroy(scratch);
    return SINEW_OK;
}

sinew_status sinew_task_draw(sinew_task *task, sinew_world *world, const double target[3], uint8_t *pixels,
                             int width, int height) {
    const Agent *agent = task ? find_agent(&task->task, world) : NULL;
    if (!agent || !api_is_within(target, LONGEST) || !pixels || min_int(width, height) < 1 ||
        max_int(width, height) > LARGEST_PICTURE)
        return api_refuse(SINEW_BAD_INPUT, "sinew_task_draw needs an episode that has been started, a finite "
                                           "target, and from 1 to 4096 pixels each way");
    return draw(task, agent, target, (Picture){pixels, width, height});
}
