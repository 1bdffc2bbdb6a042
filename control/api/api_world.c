#include "control/api/api.h"
#include "control/state/state.h"

#include <inttypes.h>
#include <string.h>

static const double LONGEST_FRAME = 3600;

// Gives the handle an empty world, or a saved one if there is `data`.
static sinew_status fill(sinew_world *handle, Threads threads, const sinew_world_def *def, const void *data,
                         size_t size, const sinew_model *const *models, size_t count) {
    Scope *scope = scope_create();
    if (!scope)
        return api_refuse(SINEW_FAILED, "out of memory");
    if (CATCH(scope)) {
        sinew_status status = api_failure(scope);
        scope_destroy(scope);
        return status;
    }
    World *world = world_create(scope, def->timestep, def->seed);
    world->threads = threads;
    if (handle->world)
        world->around.scenery = handle->world->around.scenery;
    if (data)
        state_load(world, data, size, models, count);
    scope_destroy(handle->world ? handle->world->scope : NULL);
    handle->world = world;
    return SINEW_OK;
}

static sinew_world *create_world(Scope *scope, const sinew_world_def *def) {
    sinew_world *handle = NEW(scope, sinew_world, 1);
    handle->scope = scope;
    Threads threads = {def->parallel_for, def->context,
                       def->parallel_for || !def->threads ? NULL : workers_create(scope, def->threads)};
    if (fill(handle, threads, def, NULL, 0, NULL, 0))
        fail_run(scope, NOWHERE, "out of memory");
    return handle;
}

sinew_status sinew_world_create(const sinew_world_def *def, sinew_world **world) {
    sinew_world_def settings;
    if (!api_read_def(&settings, sizeof settings, def) || !world)
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_world_create needs the def's size set, and a place for the world");
    *world = NULL;
    if (settings.timestep != 0 &&
        !(settings.timestep >= SHORTEST_TIMESTEP && settings.timestep <= LONGEST_TIMESTEP))
        return api_refuse(SINEW_BAD_INPUT, "the timestep must be from 1e-6 to 0.01 s");
    Scope *scope = scope_create();
    if (!scope)
        return api_refuse(SINEW_FAILED, "out of memory");
    if (CATCH(scope)) {
        scope_destroy(scope);
        return api_refuse(SINEW_FAILED, "out of memory");
    }
    *world = create_world(scope, &settings);
    return SINEW_OK;
}

void sinew_world_destroy(sinew_world *world) {
    if (!world)
        return;
    scope_destroy(world->world->scope);
    scope_destroy(world->scope);
}

sinew_status sinew_world_step(sinew_world *world, double seconds) {
    if (!world || !(seconds >= 0 && seconds <= LONGEST_FRAME))
        return api_refuse(SINEW_BAD_INPUT, "sinew_world_step needs a world, and from 0 to 3600 seconds");
    const Agent *agent = world_advance(world->world, world->world->time + seconds);
    if (!agent)
        return SINEW_OK;
    const Simulation *simulation = agent->simulation;
    if (simulation->crowded)
        return api_refuse(
            SINEW_FAILED,
            "agent %" PRIu64
            " has more contacts than there is room for, and is frozen; let fewer colliders overlap",
            agent->id);
    return api_refuse(SINEW_FAILED, "agent %" PRIu64 " diverged in '%s' and is frozen; push it less hard",
                      agent->id,
                      skeleton_coordinate(simulation->model->skeleton, simulation->diverged)->name);
}

sinew_status sinew_world_move_roots(sinew_world *world, const sinew_agent *agents, const sinew_root *roots,
                                    size_t count) {
    if (!world || (count && (!agents || !roots)))
        return api_refuse(SINEW_BAD_INPUT, "sinew_world_move_roots needs a world, agents and their roots");
    sinew_status status = SINEW_OK;
    for (size_t i = 0; i < count; i++) {
        Agent *agent = api_agent(world, agents[i], __func__);
        if (!agent)
            status = SINEW_BAD_INPUT;
        else if (agent->character->set_free)
            status = api_refuse(SINEW_BAD_INPUT, "agent %" PRIu64 " is free, so only forces move it; push it",
                                agents[i]);
        else if (!api_is_root(&roots[i]))
            status = api_refuse(SINEW_BAD_INPUT,
                                "the root of agent %" PRIu64 " must be finite, and within 1e8 m", agents[i]);
        else
            agent_move_root(agent, &roots[i]);
    }
    return status;
}

sinew_status sinew_world_set_scenery(sinew_world *world, const sinew_scenery *scenery) {
    sinew_scenery given;
    if (!world || !api_read_def(&given, sizeof given, scenery))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_world_set_scenery needs a world, and the scenery's size set");
    world->world->around.scenery = given;
    return SINEW_OK;
}

sinew_status sinew_world_set_interests(sinew_world *world, const double *points, size_t count) {
    bool sound = world && count <= MOST_INTERESTS && (points || !count);
    for (size_t i = 0; sound && i < count; i++)
        sound = api_is_within(&points[4 * i], LARGEST) && points[4 * i + 3] >= 0 && points[4 * i + 3] <= 1;
    if (!sound)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_world_set_interests needs a world, and up to %d finite points with saliences from 0 to 1",
            MOST_INTERESTS);
    for (size_t i = 0; i < count; i++)
        world->world->interests[i] = (Interest){vec_from(&points[4 * i]), points[4 * i + 3]};
    world->world->around.interest_count = (int)count;
    return SINEW_OK;
}

// Both kinds of item start with their size, which is the host's.
static int take_oldest(Queue *queue, void *item) {
    size_t size = item ? *(size_t *)item : 0;
    const char *oldest = size >= sizeof size ? queue_take(queue) : NULL;
    if (oldest)
        memcpy((char *)item + sizeof size, oldest + sizeof size,
               (size < queue->item_size ? size : queue->item_size) - sizeof size);
    return oldest != NULL;
}

int sinew_world_poll(sinew_world *world, sinew_event *event) {
    return world ? take_oldest(&world->world->events, event) : 0;
}

int sinew_world_poll_contact(sinew_world *world, sinew_contact *contact) {
    return world ? take_oldest(&world->world->contacts, contact) : 0;
}

sinew_status sinew_world_save(sinew_world *world, void *data, size_t capacity, size_t *size) {
    if (!world || !size)
        return api_refuse(SINEW_BAD_INPUT, "sinew_world_save needs a world, and a place for the size");
    *size = state_save(world->world, NULL);
    if (data && capacity < *size)
        return api_refuse(SINEW_BAD_INPUT, "the world needs %zu bytes, not %zu", *size, capacity);
    if (data)
        state_save(world->world, data);
    return SINEW_OK;
}

sinew_status sinew_world_restore(sinew_world *world, const void *data, size_t size,
                                 const sinew_model *const *models, size_t model_count) {
    if (!world || !data || (model_count && !models))
        return api_refuse(SINEW_BAD_INPUT, "sinew_world_restore needs a world, saved data and its models");
    return fill(world, world->world->threads, &(sinew_world_def){0}, data, size, models, model_count);
}
