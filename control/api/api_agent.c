// Adding and removing agents, and what a host does to their bodies.
#include "control/agent/pedestrian.h"
#include "control/api/api.h"
#include "control/world/spells.h"

enum {
    CONTACT_FLAGS = SINEW_EFFECTOR_CONTACT | SINEW_FULL_CONTACT,
    KNOWN_FLAGS = SINEW_AUTONOMOUS | SINEW_OPEN_LOOP | CONTACT_FLAGS
};

static sinew_agent add_agent(World *world, const sinew_agent_def *def) {
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = (EngineKind)def->engine;
    settings.autonomous = def->flags & SINEW_AUTONOMOUS;
    settings.open_loop = def->flags & SINEW_OPEN_LOOP;
    settings.in_island = def->flags & CONTACT_FLAGS;
    settings.contact = def->flags & SINEW_FULL_CONTACT ? CONTACT_ALL : CONTACT_EFFECTORS;
    const Agent *agent = world_add(world, def->model, settings, &def->root, def->detail);
    if (settings.in_island)
        world_gather(world, NULL, -1);
    return agent->id;
}

sinew_status sinew_agent_add(sinew_world *world, const sinew_agent_def *def, sinew_agent *agent) {
    sinew_agent_def given;
    if (!api_read_def(&given, sizeof given, def) || !world || !agent || !given.model ||
        (unsigned)given.engine > SINEW_ENGINE_JOINT_SPACE)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_add needs a world, a def with its size and model set, and a place for the agent");
    *agent = 0;
    if (!api_is_root(&given.root) || (unsigned)given.detail >= DETAILS || given.flags > KNOWN_FLAGS ||
        (given.flags & SINEW_OPEN_LOOP && given.flags & SINEW_AUTONOMOUS) ||
        (given.flags & ~SINEW_AUTONOMOUS && given.detail))
        return api_refuse(
            SINEW_BAD_INPUT,
            "an agent needs a finite root, a known level of detail and known flags; contact or an "
            "open loop needs full detail, and an open loop cannot be autonomous");
    if (given.model->set_free && !(given.flags & SINEW_OPEN_LOOP))
        return api_refuse(SINEW_BAD_INPUT,
                          "no controller can balance a body that is set free; add SINEW_OPEN_LOOP");
    if (CATCH(world->world->scope)) {
        world_undo_add(world->world);
        return api_failure(world->world->scope);
    }
    *agent = add_agent(world->world, &given);
    return SINEW_OK;
}

sinew_status sinew_agent_remove(sinew_world *world, sinew_agent agent) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (CATCH(world->world->scope))
        return api_failure(world->world->scope);
    if (found->settings.in_island)
        world_gather(world->world, found, -1);
    spells_end(world->world, found);
    world_remove(world->world, found);
    return SINEW_OK;
}

sinew_status sinew_agent_set_detail(sinew_world *world, sinew_agent agent, sinew_detail detail) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if ((unsigned)detail >= DETAILS ||
        (detail && (found->settings.open_loop || found->settings.in_island || found->conditions)))
        return api_refuse(SINEW_BAD_INPUT, "sinew_agent_set_detail needs a known level, and an open loop "
                                           "needs full detail, as do contact and conditions");
    if (CATCH(world->world->scope))
        return api_failure(world->world->scope);
    if ((int)detail != found->detail)
        world_set_detail(world->world, found, detail);
    world_take_notices(world->world, found);
    return SINEW_OK;
}

sinew_status sinew_agent_set_height(sinew_world *world, sinew_agent agent, double height) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (!(height >= SHORTEST_PERSON && height <= TALLEST_PERSON))
        return api_refuse(SINEW_BAD_INPUT, "sinew_agent_set_height needs from 1.1 to 2.1 m");
    if (!agent_is_carried(found) || !(found->character->model->body->person.height > 0))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_set_height needs an agent that has no contact and is not free, and a "
                          "body that states its 'person'; for others, use 'sinew scale'");
    agent_set_height(found, height);
    return SINEW_OK;
}

sinew_status sinew_agent_set_tone(sinew_world *world, sinew_agent agent, double tone) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (!(tone >= 0 && tone <= 1))
        return api_refuse(SINEW_BAD_INPUT, "sinew_agent_set_tone needs a tone from 0 to 1");
    found->tone = tone;
    return SINEW_OK;
}

sinew_status sinew_agent_set_speaking(sinew_world *world, sinew_agent agent, int speaking) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    found->speaking = speaking != 0;
    return SINEW_OK;
}

// A pedestrian's stand-in has a place for every bone of the whole body.
static const Model *pushed_model(const Agent *agent) {
    return agent->pedestrian ? agent->character->model : agent_level(agent)->model;
}

// `bone` is of pushed_model, or the ground where the level of detail has no muscles there.
static sinew_status push(World *world, Agent *agent, int bone, Vec3 point, const double *force,
                         double seconds) {
    if (agent->pedestrian) {
        const StandIn *stand_in = &agent->pedestrian->body->stand_in;
        point = frame_apply(&stand_in->in_bone[bone], point);
        bone = stand_in->bone_of[bone];
    }
    if (bone > GROUND && !agent_push(agent, bone, point, vec_from(force), seconds))
        return api_refuse(SINEW_BAD_INPUT, "16 pushes already act on this agent; merge some");
    agent_jostle(agent, 0);
    world_take_notices(world, agent);
    return SINEW_OK;
}

sinew_status sinew_agent_push(sinew_world *world, sinew_agent agent, const char *effector,
                              const double force[3], double seconds) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (api_effector(found->character->model, effector) < 0 || !api_is_within(force, LARGEST) ||
        !(seconds > 0))
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_push needs one of the agent's effectors, a finite force and a duration");
    const Model *model = pushed_model(found);
    int index = api_effector(model, effector);
    Effector site = index < 0 ? (Effector){.bone = GROUND} : model->body->effectors[index];
    return push(world->world, found, site.bone, site.point, force, seconds);
}

sinew_status sinew_agent_push_bone(sinew_world *world, sinew_agent agent, const char *bone,
                                   const double force[3], double seconds) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    if (!bone || names_find(&found->character->model->body->bone_names, bone) <= GROUND ||
        !api_is_within(force, LARGEST) || !(seconds > 0))
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_push_bone needs one of the agent's bones, a finite force and a duration");
    const Model *model = pushed_model(found);
    int index = model ? names_find(&model->body->bone_names, bone) : -1;
    return push(world->world, found, index, index < 0 ? vec3(0, 0, 0) : model->body->bones[index].centre,
                force, seconds);
}

sinew_status sinew_agent_hold(sinew_world *world, sinew_agent agent, const char *effector, double mass) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    int index = api_effector(found->character->model, effector);
    if (index < 0 || !(mass >= 0 && mass <= HEAVIEST_LOAD))
        return api_refuse(SINEW_BAD_INPUT,
                          "sinew_agent_hold needs one of the agent's effectors, and from 0 to 1000 kg");
    agent_hold(found, index, mass);
    return SINEW_OK;
}

static bool is_condition(const sinew_condition *c) {
    const double values[][3] = {{c->weakness, -4, 1}, {c->inhibition, 0, 1}, {c->age, 0, 100},
                                {c->fatigue, 0, 10},  {c->recovery, 0, 10},  {c->rest ? c->rest : 1, 1, 1000},
                                {c->drive, 0, 1}};
    for (int i = 0; i < COUNT(values); i++)
        if (!(values[i][0] >= values[i][1] && values[i][0] <= values[i][2]))
            return false;
    return true;
}

// Of one muscle, or of all for -1.
static void set_condition(Conditions *conditions, int muscle, const sinew_condition *c) {
    for (int m = max_int(muscle, 0); m < (muscle < 0 ? conditions->own.muscle_count : muscle + 1); m++) {
        conditions_set(conditions, m,
                       (Condition){1 - c->weakness,
                                   1 - c->inhibition,
                                   fmax(c->age, YOUNG_AGE),
                                   {c->fatigue, c->recovery, fmax(c->rest, 1)}});
        conditions_drive(conditions, m, c->drive);
    }
}

sinew_status sinew_agent_set_condition(sinew_world *world, sinew_agent agent, const char *muscle,
                                       const sinew_condition *condition) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    sinew_condition given;
    if (!condition || !api_read_def(&given, sizeof given, condition) || !is_condition(&given) ||
        found->detail != SINEW_DETAIL_FULL)
        return api_refuse(SINEW_BAD_INPUT, "sinew_agent_set_condition needs full detail, and a condition "
                                           "with its size set and its values in range");
    if (CATCH(world->world->scope))
        return api_failure(world->world->scope);
    int index = muscle ? names_require(world->world->scope, &found->character->model->body->muscle_names,
                                       muscle, "muscle", NOWHERE)
                       : -1;
    set_condition(agent_conditions(found), index, &given);
    return SINEW_OK;
}

sinew_status sinew_agent_write(sinew_world *world, sinew_agent agent, const char *channel,
                               const double *values, size_t count) {
    Agent *found = api_agent(world, agent, __func__);
    if (!found)
        return SINEW_BAD_INPUT;
    int muscles = found->character->channels[CHANNEL_EXCITATION].size;
    bool sound = found->settings.open_loop &&
                 character_channel(found->character, channel) == CHANNEL_EXCITATION && values &&
                 count == (size_t)muscles;
    for (size_t m = 0; sound && m < count; m++)
        sound = values[m] >= 0 && values[m] <= 1;
    if (!sound)
        return api_refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_write needs an open-loop agent, the channel 'excitation', and %d values from 0 to 1",
            muscles);
    for (int m = 0; m < muscles; m++)
        found->simulation->muscles->excitation[m] = (float)values[m];
    return SINEW_OK;
}
