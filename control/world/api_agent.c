#include "control/world/api.h"

static sinew_agent add_agent(Population *population, const sinew_agent_def *def, Member *volatile *member) {
    int slot = population->first_free;
    while (slot < population->slot_count && population->slots[slot].member)
        slot++;
    population_grow(population, slot + 1);
    population->first_free = slot;
    *member = member_create(def->model, handle_for(slot, population->slots[slot].generation), &def->root,
                            population->seed, population->setting.time);
    if (!*member)
        fail_run(population->scope, NOWHERE, "out of memory");
    (*member)->engine = (int32_t)def->engine;
    (*member)->flags = (int32_t)def->flags;
    population_embody(population, *member, def->detail);
    member_settle(*member, &population->setting);
    population->slots[slot].member = *member;
    return (*member)->id;
}

sinew_status sinew_agent_add(sinew_world *world, const sinew_agent_def *def, sinew_agent *agent) {
    sinew_agent_def settings;
    if (!api_read_def(&settings, sizeof settings, def) || !world || !agent || !settings.model ||
        (unsigned)settings.engine > SINEW_ENGINE_JOINT_SPACE)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_add needs a world, a def with its size and model set, and a place for the agent");
    *agent = 0;
    if (!api_is_root(&settings.root) || (unsigned)settings.detail >= DETAILS ||
        settings.flags > SINEW_OPEN_LOOP || (settings.flags == SINEW_OPEN_LOOP && settings.detail))
        return api_refuse(SINEW_BAD_INPUT, "an agent needs a finite root and a known level of detail; an "
                                           "open loop needs full detail, and cannot be autonomous");
    Member *volatile member = NULL;
    if (CATCH(world->population->scope)) {
        member_destroy(member);
        return api_failure(world->population->scope);
    }
    *agent = add_agent(world->population, &settings, &member);
    return SINEW_OK;
}

sinew_status sinew_agent_remove(sinew_world *world, sinew_agent agent) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    int index = (int)((uint32_t)agent - 1);
    Slot *slot = &world->population->slots[index];
    *slot = (Slot){NULL, slot->generation + 1};
    world->population->first_free = min_int(world->population->first_free, index);
    member_destroy(member);
    return SINEW_OK;
}

static void change_detail(Population *population, Member *member, sinew_detail detail) {
    Fade before[MOST_BONES + 1];
    member_joints(member, population->setting.time, before);
    population_embody(population, member, detail);
    member_settle(member, &population->setting);
    member_fade_from(member, population->setting.time, before);
}

sinew_status sinew_agent_set_detail(sinew_world *world, sinew_agent agent, sinew_detail detail) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    if ((unsigned)detail >= DETAILS || (member->flags & SINEW_OPEN_LOOP && detail))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_set_detail needs a known level, and an open loop needs full detail");
    if (CATCH(world->population->scope))
        return api_failure(world->population->scope);
    if ((int32_t)detail != member->detail)
        change_detail(world->population, member, detail);
    return SINEW_OK;
}

sinew_status sinew_agent_look_at(sinew_world *world, sinew_agent agent, const double point[3]) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    if (member->cast->head < 0 || member->flags & SINEW_OPEN_LOOP || !api_is_within(point, LARGEST))
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_look_at needs an agent that has a head and a nervous system, and a finite point");
    member_look_at(member, &world->population->setting, vec_from(point));
    return SINEW_OK;
}

static int find_effector(const Model *model, const char *name) {
    return model && name ? names_find(&model->body->effector_names, name) : -1;
}

sinew_status sinew_agent_reach(sinew_world *world, sinew_agent agent, const char *effector,
                               const double point[3]) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    const Model *model = member_level(member)->model;
    int index = find_effector(model, effector);
    TrunkMotion carriage = member_carriage(member, 0);
    Goal goal = {.set = true,
                 .point = point ? frame_unapply(&carriage.frame, vec_from(point)) : vec3(NAN, 0, 0)};
    if (index < 0 || model->body->effectors[index].gazes || !member->agent->voluntary ||
        !(vec_length(goal.point) <= LONGEST))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_reach needs an effector that is not a head and has muscles at this "
                          "level of detail, a nervous system, and a point within 10 km");
    voluntary_aim(member->agent->voluntary, index, goal, agent_time(member->agent), 0);
    return SINEW_OK;
}

sinew_status sinew_agent_set_tone(sinew_world *world, sinew_agent agent, double tone) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    if (!(tone >= 0 && tone <= 1))
        return api_refuse(SINEW_BAD_INPUT, "sinew_agent_set_tone needs a tone from 0 to 1");
    member->tone = tone;
    return SINEW_OK;
}

sinew_status sinew_agent_push(sinew_world *world, sinew_agent agent, const char *effector,
                              const double force[3], double seconds) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    if (find_effector(member->cast->model, effector) < 0 || !api_is_within(force, LARGEST) || !(seconds > 0))
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_push needs one of the agent's effectors, a finite force and a duration");
    int index = find_effector(member_level(member)->model, effector);
    TrunkMotion carriage = member_carriage(member, 0);
    if (index >= 0 &&
        !agent_push(member->agent, index, mat_unapply(&carriage.frame.rotation, vec_from(force)), seconds))
        return api_refuse(SINEW_BAD_INPUT, "16 pushes already act on this agent; merge some");
    member_jostle(member, 0, world->population->setting.time);
    population_hear(world->population, member);
    return SINEW_OK;
}

sinew_status sinew_agent_set_speaking(sinew_world *world, sinew_agent agent, int speaking) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    member->speaking = speaking != 0;
    return SINEW_OK;
}

sinew_status sinew_agent_write(sinew_world *world, sinew_agent agent, const char *channel,
                               const double *values, size_t count) {
    Member *member = api_member(world, agent, __func__);
    if (!member)
        return SINEW_BAD_INPUT;
    int muscles = member->cast->channels[CHANNEL_EXCITATION].size;
    bool sound = member->flags & SINEW_OPEN_LOOP &&
                 cast_channel(member->cast, channel) == CHANNEL_EXCITATION && values &&
                 count == (size_t)muscles;
    for (size_t m = 0; sound && m < count; m++)
        sound = values[m] >= 0 && values[m] <= 1;
    if (!sound)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_write needs an open-loop agent, the channel 'excitation', and %d values from 0 to 1",
            muscles);
    for (int m = 0; m < muscles; m++)
        member->agent->simulation->muscles->excitation[m] = (float)values[m];
    return SINEW_OK;
}
