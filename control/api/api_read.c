#include "control/api/api.h"

enum { BONE_FLOATS = 7, MOST_JOBS = 256, FEWEST_A_JOB = 16 };

typedef struct {
    const World *world;
    const sinew_agent *agents;
    size_t count;
    size_t each;              // agents in a job
    float *starts[MOST_JOBS]; // of each job's floats
} Reading;

static void read_bones(void *work, int job) {
    const Reading *reading = work;
    float *out = reading->starts[job];
    Rigid moves[MOST_BONES + 1];
    for (size_t i = (size_t)job * reading->each; i < ((size_t)job + 1) * reading->each && i < reading->count;
         i++) {
        const Agent *agent = world_find(reading->world, reading->agents[i]);
        agent_prefetch(i + 1 < reading->count ? world_find(reading->world, reading->agents[i + 1]) : NULL);
        agent_pose(agent, moves);
        PICK_KERNEL(figure_write)(&agent->character->figure, moves, agent->scale, out);
        out += BONE_FLOATS * sinew_model_bone_count(agent->character);
    }
}

sinew_status sinew_world_read_bones(sinew_world *world, const sinew_agent *agents, size_t count, float *poses,
                                    size_t capacity) {
    if (!world || (count && (!agents || !poses)))
        return api_refuse(SINEW_BAD_INPUT,
                          "reading bones needs a world, agents, and room for seven floats a bone");
    Reading reading = {world->world, agents, count, count / MOST_JOBS + FEWEST_A_JOB, {0}};
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const Agent *agent = api_agent(world, agents[i], "reading bones");
        if (!agent)
            return SINEW_BAD_INPUT;
        if (i % reading.each == 0)
            reading.starts[i / reading.each] = poses + used;
        used += BONE_FLOATS * (size_t)sinew_model_bone_count(agent->character);
        if (used > capacity)
            return api_refuse(SINEW_BAD_INPUT,
                              "%zu floats are too few; reading bones needs room for seven floats a bone",
                              capacity);
    }
    world_spread(world->world, (int)((count + reading.each - 1) / reading.each), read_bones, &reading);
    return SINEW_OK;
}

sinew_status sinew_agent_read_bones(sinew_world *world, sinew_agent agent, float *poses, size_t capacity) {
    return sinew_world_read_bones(world, &agent, 1, poses, capacity);
}

sinew_status sinew_agent_read(sinew_world *world, sinew_agent handle, const char *channel, double *values,
                              size_t capacity) {
    const Agent *agent = api_agent(world, handle, __func__);
    if (!agent)
        return SINEW_BAD_INPUT;
    int kind = character_channel(agent->character, channel);
    const char *names[CHANNELS];
    for (int i = 0; i < CHANNELS; i++)
        names[i] = agent->character->channels[i].name;
    if (kind < 0)
        return api_refuse(SINEW_BAD_INPUT, "there is no channel '%.99s'; did you mean '%s'?",
                          channel ? channel : "", nearest_name(channel ? channel : "", names, CHANNELS));
    if (!values || capacity < (size_t)agent->character->channels[kind].size)
        return api_refuse(SINEW_BAD_INPUT, "the channel '%s' needs room for %d values", channel,
                          agent->character->channels[kind].size);
    agent_read(agent, kind, values);
    return SINEW_OK;
}
