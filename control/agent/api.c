// The public API. Calls that set things up run in a scope of their own; the others allocate nothing.
#include "body/import/load.h"
#include "control/agent/agent.h"

#include <sinew/sinew.h>
#include <string.h>

static const double LONGEST_FRAME = 3600;

struct sinew_model {
    Scope *scope;
    const Model *model;
    const Controller *controller;
};

typedef struct {
    Agent *agent;
    double owed; // time that it has still to step through
} Member;

struct sinew_world {
    Scope *scope;
    double timestep; // 0 for each body's own
    Member *agents;
    int agent_count;
};

static _Thread_local char last_error[2048];

const char *sinew_error(void) {
    return last_error;
}

static sinew_status refuse(sinew_status status, const char *message) {
    snprintf(last_error, sizeof last_error, "%s", message);
    return status;
}

// After a failure in `scope`, which ends here.
static sinew_status abandon(Scope *scope) {
    sinew_status status = refuse((sinew_status)scope_fault(scope), scope_error(scope));
    scope_destroy(scope);
    return status;
}

// Takes a struct from a program built against any release: fields that it lacks stay zero.
static bool read_def(void *into, size_t size, const void *def) {
    size_t given = def ? *(const size_t *)def : sizeof given;
    memset(into, 0, size);
    if (def && given >= sizeof given)
        memcpy(into, def, given < size ? given : size);
    return given >= sizeof given;
}

static sinew_model *load_model(Scope *scope, const sinew_model_def *def) {
    sinew_model *model = NEW(scope, sinew_model, 1);
    *model = (sinew_model){.scope = scope, .model = model_load(scope, def->body, NOWHERE)};
    const char *folder = def->nets ? def->nets : controller_bundled(scope, model->model);
    model->controller = folder ? controller_load(scope, model->model, folder, def->body, NOWHERE)
                               : controller_untrained(scope, model->model);
    return model;
}

sinew_status sinew_model_load(const sinew_model_def *def, sinew_model **model) {
    sinew_model_def settings;
    if (!read_def(&settings, sizeof settings, def) || !settings.body || !model)
        return refuse(SINEW_BAD_INPUT,
                      "sinew_model_load needs a def with its size and body set, and a place for the model");
    *model = NULL;
    Scope *scope = scope_create();
    if (!scope)
        return refuse(SINEW_FAILED, "out of memory");
    if (CATCH(scope))
        return abandon(scope);
    *model = load_model(scope, &settings);
    return SINEW_OK;
}

void sinew_model_destroy(sinew_model *model) {
    scope_destroy(model ? model->scope : NULL);
}

int sinew_model_bone_count(const sinew_model *model) {
    return model ? model->model->skeleton->bone_count - 1 : 0;
}

const char *sinew_model_bone_name(const sinew_model *model, int bone) {
    return bone >= 0 && bone < sinew_model_bone_count(model) ? model->model->body->bones[bone + 1].name
                                                             : NULL;
}

sinew_status sinew_world_create(const sinew_world_def *def, sinew_world **world) {
    sinew_world_def settings;
    if (!read_def(&settings, sizeof settings, def) || !world)
        return refuse(SINEW_BAD_INPUT,
                      "sinew_world_create needs the def's size set, and a place for the world");
    *world = NULL;
    if (settings.timestep != 0 &&
        !(settings.timestep >= SHORTEST_TIMESTEP && settings.timestep <= LONGEST_TIMESTEP))
        return refuse(SINEW_BAD_INPUT, "the timestep must be from 1e-6 to 0.01 s");
    Scope *scope = scope_create();
    if (!scope)
        return refuse(SINEW_FAILED, "out of memory");
    if (CATCH(scope))
        return abandon(scope);
    *world = NEW(scope, sinew_world, 1);
    **world = (sinew_world){.scope = scope, .timestep = settings.timestep};
    return SINEW_OK;
}

void sinew_world_destroy(sinew_world *world) {
    scope_destroy(world ? world->scope : NULL);
}

sinew_status sinew_world_step(sinew_world *world, double seconds) {
    if (!world || !(seconds >= 0 && seconds <= LONGEST_FRAME))
        return refuse(SINEW_BAD_INPUT, "sinew_world_step needs a world, and from 0 to 3600 seconds");
    sinew_status status = SINEW_OK;
    for (int a = 0; a < world->agent_count; a++) {
        Member *member = &world->agents[a];
        const Simulation *simulation = member->agent->simulation;
        member->owed += seconds;
        long steps = (long)(member->owed / simulation->timestep + 1e-6);
        member->owed -= (double)steps * simulation->timestep;
        for (long i = 0; i < steps && simulation->diverged < 0; i++)
            if (!agent_step(member->agent)) {
                snprintf(last_error, sizeof last_error,
                         "agent %d diverged in '%s' and is frozen; push it less hard", a + 1,
                         skeleton_coordinate(simulation->model->skeleton, simulation->diverged)->name);
                status = SINEW_FAILED;
            }
    }
    return status;
}

static void add_agent(sinew_world *world, Scope *scope, const sinew_agent_def *def) {
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = (EngineKind)def->engine;
    settings.timestep = world->timestep;
    settings.drive = def->model->controller->region_count ? DRIVE_NETS : DRIVE_INVERSE_DYNAMICS;
    Agent *agent = agent_create(scope, def->model->model, def->model->controller, settings);
    APPEND(world->scope, world->agents, world->agent_count)->agent = agent;
}

sinew_status sinew_agent_add(sinew_world *world, const sinew_agent_def *def, sinew_agent *agent) {
    sinew_agent_def settings;
    if (!read_def(&settings, sizeof settings, def) || !world || !agent || !settings.model ||
        (unsigned)settings.engine > SINEW_ENGINE_JOINT_SPACE)
        return refuse(
            SINEW_BAD_INPUT,
            "sinew_agent_add needs a world, a def with its size and model set, and a place for the agent");
    *agent = 0;
    Scope *volatile scope = NULL;
    if (CATCH(world->scope))
        return scope ? abandon(scope) : refuse(SINEW_FAILED, "out of memory");
    scope = scope_child(world->scope);
    add_agent(world, scope, &settings);
    *agent = (sinew_agent)world->agent_count;
    return SINEW_OK;
}

static Agent *find_agent(const sinew_world *world, sinew_agent agent) {
    return world && agent >= 1 && agent <= (sinew_agent)world->agent_count ? world->agents[agent - 1].agent
                                                                           : NULL;
}

static bool within(const double *vector, double most) {
    return vector && vec_length(vec_from(vector)) <= most;
}

sinew_status sinew_agent_look_at(sinew_world *world, sinew_agent handle, const double point[3]) {
    Agent *agent = find_agent(world, handle);
    if (!agent || !agent->gaze || !within(point, LARGEST))
        return refuse(SINEW_BAD_INPUT,
                      "sinew_agent_look_at needs an agent that has a head, and a finite point");
    gaze_look_at(agent->gaze, agent->simulation->pose, vec_from(point), agent_time(agent), 0);
    return SINEW_OK;
}

static int find_effector(const Agent *agent, const char *name) {
    return agent && name ? names_find(&agent->simulation->model->body->effector_names, name) : -1;
}

sinew_status sinew_agent_reach(sinew_world *world, sinew_agent handle, const char *effector,
                               const double point[3]) {
    Agent *agent = find_agent(world, handle);
    int index = find_effector(agent, effector);
    if (index < 0 || agent->simulation->model->body->effectors[index].gazes || !within(point, LONGEST))
        return refuse(SINEW_BAD_INPUT, "sinew_agent_reach needs an agent, one of its effectors that is not a "
                                       "head, and a point within 10 km");
    voluntary_aim(agent->voluntary, index, (Goal){.set = true, .point = vec_from(point)}, agent_time(agent),
                  0);
    return SINEW_OK;
}

sinew_status sinew_agent_set_tone(sinew_world *world, sinew_agent handle, double tone) {
    Agent *agent = find_agent(world, handle);
    if (!agent || !(tone >= 0 && tone <= 1))
        return refuse(SINEW_BAD_INPUT, "sinew_agent_set_tone needs an agent, and a tone from 0 to 1");
    agent->tone = tone;
    return SINEW_OK;
}

sinew_status sinew_agent_push(sinew_world *world, sinew_agent handle, const char *effector,
                              const double force[3], double seconds) {
    Agent *agent = find_agent(world, handle);
    int index = find_effector(agent, effector);
    if (index < 0 || !within(force, LARGEST) || !(seconds > 0))
        return refuse(SINEW_BAD_INPUT,
                      "sinew_agent_push needs an agent, one of its effectors, a finite force and a duration");
    return agent_push(agent, index, vec_from(force), seconds)
               ? SINEW_OK
               : refuse(SINEW_BAD_INPUT, "16 pushes already act on this agent; merge some");
}

sinew_status sinew_agent_read_bones(sinew_world *world, sinew_agent handle, float *poses, size_t capacity) {
    const Agent *agent = find_agent(world, handle);
    const Pose *pose = agent ? agent->simulation->pose : NULL;
    if (!pose || !poses || capacity < 7 * (size_t)(pose->skeleton->bone_count - 1))
        return refuse(SINEW_BAD_INPUT,
                      "sinew_agent_read_bones needs an agent, and room for seven floats a bone");
    for (int b = 1; b < pose->skeleton->bone_count; b++) {
        Vec3 p = pose->frames[b].origin;
        Quat q = rotation_to_quat(pose->frames[b].rotation);
        const double values[] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w};
        for (int i = 0; i < COUNT(values); i++)
            *poses++ = (float)values[i];
    }
    return SINEW_OK;
}
