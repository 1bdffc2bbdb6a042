#include "control/task/task.h"

#include "base/random.h"
#include "body/import/load.h"
#include "control/agent/standing.h"
#include "control/state/state.h"

#include <string.h>

// Rewards count by the second.
static const double RADIANS_A_METRE = 3, EFFORT_COST = 0.05, SPEED_TOLERANCE = 0.5; // the last in m/s
static const double DIVERGENCE_COST = 100;
static const double FALLEN = 0.65; // of the centre of mass's first height
// At a variation of 1. A body on the ground starts within a share of each range, and a held one anywhere in
// it.
static const double GROUNDED_SHARE = 0.15, START_SPEED = 0.4; // the second in m/s
static const double FURTHEST_GOAL = 2;                        // m

static const Character *load_standing(Scope *scope, const sinew_task_def *def) {
    const Model *model = model_for_nets(scope, model_load(scope, def->body, NOWHERE), def->nets),
                *standing = model_standing(scope, model, NULL);
    bool upper = stands_with_upper_body(model);
    const char *obstacle = biped_obstacle(scope, standing, !upper);
    if (obstacle)
        fail(scope, IN_FILE(model->body->path), "this body cannot stand: %s", obstacle);
    NetsFolder folder = {def->nets, def->body, NOWHERE};
    return character_standing(scope, model, upper ? controller_from(scope, model, folder) : NULL,
                              gait_from(scope, biped_create(scope, standing, !upper), model, folder), NULL);
}

static const Character *load_character(Scope *scope, const sinew_task_def *def) {
    if (def->kind == SINEW_TASK_REACH)
        return character_load(scope, &(sinew_model_def){.body = def->body, .nets = def->nets});
    return def->goals ? load_standing(scope, def) : character_load_free(scope, def->body);
}

static Vec3 effector_place(const Task *task, const Pose *pose) {
    const Effector *effector = &pose->skeleton->body->effectors[task->effector];
    return effector->gazes ? pose_turn(pose, effector->bone).x : pose_effector(pose, effector);
}

static Centroid centroid_of(const Simulation *simulation) {
    return base_centroid(simulation->pose, simulation->model->skeleton->bases, simulation->loads->held);
}

static void save_start(Scope *scope, Task *task) {
    World *world = world_create(scope_child(scope), 0, 0);
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = ENGINE_JOINT_SPACE;
    settings.open_loop = !task->goals;
    if (task->kind != SINEW_TASK_REACH) {
        Prop ground = prop_create();
        ground.shape = ground_create(0, NAN).collider;
        environment_add(world->environment, 0, &ground, 0);
        settings.in_island = true;
        settings.contact = CONTACT_ALL;
    }
    const Agent *agent = world_add(world, task->character, settings, &(sinew_root){0}, SINEW_DETAIL_FULL);
    if (settings.in_island) {
        world_gather(world, NULL, -1);
        task->height = centroid_of(agent->simulation).centre.y;
    } else {
        task->rest = effector_place(task, agent->simulation->pose);
    }
    task->agent = agent->id;
    task->start.size = state_save(world, NULL);
    state_save(world, task->start.data = NEW(scope, char, task->start.size));
    scope_destroy(world->scope);
}

Task task_create(Scope *scope, const sinew_task_def *def) {
    Task task = {def->kind,   load_character(scope, def), def->goals, -1,
                 def->period, .variation = def->variation};
    const Model *model = task.character->model;
    int dofs = model->skeleton->dof_count, muscles = model->musculature->muscle_count;
    bool reaches = def->kind == SINEW_TASK_REACH;
    if (reaches)
        task.effector = names_require(scope, &model->body->effector_names,
                                      def->effector ? def->effector : "head", "effector", NOWHERE);
    else if (!model->skeleton->base_count)
        fail(scope, IN_FILE(model->body->path),
             "the body is not free to move three ways and turn three ways; give one that is, or can be");
    task.action_size = !task.goals ? muscles : reaches ? 4 : 2;
    task.observation_size = 2 * dofs + muscles + 6 + (reaches ? 0 : 6 - 2);
    save_start(scope, &task);
    return task;
}

static void vary_posture(const Skeleton *skeleton, Random *random, double share, double *q) {
    for (int d = 0; d < skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        q[d] = skeleton->rest[d];
        if (isfinite(c->high - c->low) && !skeleton_floats(skeleton, d))
            q[d] = lerp(q[d], random_between(random, c->low, c->high), share);
    }
}

// A nervous system starts out holding the pose.
static void start_held(const Task *task, Agent *agent, Random *random) {
    const Skeleton *skeleton = agent->simulation->model->skeleton;
    double q[MOST_COORDINATES];
    vary_posture(skeleton, random, task->variation, q);
    if (!agent->voluntary) {
        simulation_start(agent->simulation, q);
        return;
    }
    plan_hold(agent->voluntary->plan, q);
    agent_settle(agent);
}

// A nervous system starts in its own stance. Every body starts moving, as if it had been nudged.
static void start_grounded(const Task *task, Agent *agent, Random *random) {
    Simulation *simulation = agent->simulation;
    const Skeleton *skeleton = simulation->model->skeleton;
    const int *slides = skeleton->bases->slide_dofs;
    double q[MOST_COORDINATES], rates[MOST_COORDINATES] = {0};
    if (agent->balance) {
        memcpy(q, simulation->pose->q, sizeof *q * (size_t)skeleton->dof_count);
    } else {
        vary_posture(skeleton, random, GROUNDED_SHARE * task->variation, q);
        simulation_place(simulation, q, NULL);
        q[slides[1]] += rise_to_touch(skeleton->body, simulation->pose->frames, FRAME_IDENTITY);
        simulation_start(simulation, q);
    }
    for (int i = 0; i < 3; i += 2)
        rates[slides[i]] = task->variation * START_SPEED * random_between(random, -1, 1);
    simulation_place(simulation, q, rates);
}

void task_start(const Task *task, World *world, uint64_t seed) {
    state_load(world, task->start.data, task->start.size, &task->character, 1);
    Random random = random_stream(seed, 0);
    if (task->variation > 0)
        (task->kind == SINEW_TASK_REACH ? start_held : start_grounded)(task, world_find(world, task->agent),
                                                                       &random);
}

static void ask(const Task *task, Agent *agent, const float *action) {
    bool head = task_turns_head(task);
    double most = head ? M_PI : FURTHEST_GOAL;
    Vec3 goal = {clamp(action[0], -most, most), clamp(action[1], -most, most), clamp(action[2], -most, most)};
    Request request = head
                          ? (Request){REQUEST_TURN_HEAD, .thing = -1, .vector = goal}
                          : (Request){REQUEST_REACH, task->effector, -1, .vector = vec_add(task->rest, goal)};
    agent->tone = clamp(action[3], 0, 1);
    if (!isnan(action[0]))
        agent_request(agent, request);
}

void task_act(const Task *task, Agent *agent, const float *action) {
    if (!task->goals) {
        for (int m = 0; m < task->action_size; m++)
            agent->simulation->muscles->excitation[m] = (float)clamp(action[m], 0, 1);
    } else if (task->kind == SINEW_TASK_REACH) {
        ask(task, agent, action);
    } else if (!isnan(action[0])) {
        double heading = angle_near(clamp(action[1], -M_PI, M_PI), agent->balance->locomotion->goal.facing);
        agent_walk(agent, clamp(action[0], -FASTEST_BACKWARD, FASTEST_WALK), heading, heading);
    }
}

static float *put_vec3(float *out, Vec3 v) {
    for (int i = 0; i < 3; i++)
        *out++ = (float)vec_at(v, i);
    return out;
}

// Returns the end of what it wrote. `effort` becomes the mean squared activation.
static float *observe_body(const Task *task, const Simulation *simulation, float *out, double *effort) {
    const Skeleton *skeleton = simulation->model->skeleton;
    int muscles = simulation->model->musculature->muscle_count;
    double rates[MOST_COORDINATES];
    pose_get_rates(simulation->pose, rates);
    for (int d = 0; d < skeleton->dof_count; d++)
        if (task->kind == SINEW_TASK_REACH ||
            (d != skeleton->bases->slide_dofs[0] && d != skeleton->bases->slide_dofs[2]))
            *out++ = (float)simulation->pose->q[d];
    for (int d = 0; d < skeleton->dof_count; d++)
        *out++ = (float)rates[d];
    *effort = 0;
    for (int m = 0; m < muscles; m++)
        *effort += square(*out++ = simulation->muscles->activation[m]) / muscles;
    return out;
}

TaskOutcome task_observe(const Task *task, const Agent *agent, Vec3 target, float *observation) {
    const Simulation *simulation = agent->simulation;
    double effort, rate;
    float *out = put_vec3(observe_body(task, simulation, observation, &effort), target);
    TaskOutcome outcome = {0};
    if (task->kind == SINEW_TASK_REACH) {
        Vec3 way = vec_sub(target, effector_place(task, simulation->pose));
        put_vec3(out, way);
        outcome.error = task_turns_head(task) ? 2 * asin(fmin(1, vec_length(way) / 2)) : vec_length(way);
        rate = -outcome.error * (task_turns_head(task) ? 1 : RADIANS_A_METRE);
    } else {
        Centroid centroid = centroid_of(simulation);
        Vec3 way = vec_step(target, centroid.momentum.linear, -1 / centroid.mass);
        Spatial reactions[REACTION_PARTS];
        simulation_reactions(simulation, reactions);
        out = put_vec3(out, way);
        for (int foot = 0; foot < 2; foot++)
            out = put_vec3(out, vec_scale(reactions[foot].linear, 1 / (centroid.mass * STANDARD_GRAVITY)));
        outcome.error = hypot(way.x, way.z);
        outcome.end = centroid.centre.y < FALLEN * task->height ? SINEW_EPISODE_FELL : 0;
        rate = exp(-square(outcome.error / SPEED_TOLERANCE));
    }
    outcome.reward = task->period * (rate - EFFORT_COST * effort);
    return simulation->diverged >= 0 ? (TaskOutcome){-DIVERGENCE_COST, outcome.error, SINEW_EPISODE_DIVERGED}
                                     : outcome;
}
