#include "control/agent/agent.h"

// Tone eases toward its goal with this time constant, in seconds.
static const double TONE_TIME = 0.04;

Agent *agent_create(Scope *scope, const Model *model, const Controller *controller, AgentSettings settings) {
    if (settings.timestep == 0)
        settings.timestep = timestep_for(model->body);
    Agent *agent = NEW(scope, Agent, 1);
    *agent = (Agent){.settings = settings,
                     .simulation = simulation_create(scope, model, settings.engine, settings.timestep),
                     .steps_a_tick = max_int(1, (int)lround(CONTROL_PERIOD / settings.timestep))};
    if (!controller)
        return agent;
    agent->reflex = reflex_create(scope, model->musculature, (int)lround(settings.delay / settings.timestep));
    agent->voluntary =
        voluntary_create(scope, model, controller, settings.drive, agent->steps_a_tick * settings.timestep,
                         settings.delay, settings.inverse);
    if (settings.own_gaze && body_head(model->body) >= 0)
        agent->gaze = gaze_create(scope, agent->voluntary);
    agent_restart(agent, &controller->tuning, RESTING_TONE);
    return agent;
}

// A longer delay than the gains were found for needs lower ones.
static double gain_scale(const Agent *agent, const Tuning *tuning) {
    const double muscle_lag = 0.02;
    return agent->settings.reflex *
           fmin(1, (tuning->delay + muscle_lag) / (agent->settings.delay + muscle_lag));
}

static void set_gains(Agent *agent, const Tuning *tuning, int region, int muscle) {
    double scale = gain_scale(agent, tuning);
    for (int braced = 0; braced < 2; braced++) {
        ReflexGains gains = (braced ? tuning->braced : tuning->relaxed)[region];
        agent->reflex->strain_gains[braced][muscle] = (float)(gains.strain * scale);
        agent->reflex->rate_gains[braced][muscle] = (float)(gains.rate * scale);
    }
}

static void take_tuning(Agent *agent, const Tuning *tuning) {
    const Controller *controller = agent->voluntary->controller;
    for (int m = 0; m < agent->reflex->musculature->muscle_count; m++)
        set_gains(agent, tuning, 0, m);
    for (int r = 1; r < controller->region_count; r++)
        for (int i = 0; i < controller->regions[r].muscle_count; i++)
            set_gains(agent, tuning, r, controller->regions[r].muscles[i]);
    LongLoop *loop = agent->voluntary->long_loop;
    loop->damping = tuning->long_loop * gain_scale(agent, tuning);
    loop->stiffness = square(loop->damping / 2); // critically damped
    agent->reflex->scaling = (float)tuning->scaling;
    agent->voluntary->lead = tuning->lead;
    agent->voluntary->correction->rate = agent->settings.correction ? tuning->correction : 0;
}

static void think(Agent *agent) {
    const Pose *pose = agent->simulation->pose;
    Reflex *reflex = agent->reflex;
    reflex->tone = lerp(reflex->tone, agent->tone, fmin(1, agent->voluntary->period / TONE_TIME));
    if (agent->gaze)
        gaze_tick(agent->gaze, pose, agent_time(agent));
    voluntary_tick(agent->voluntary, pose, agent_time(agent), reflex->tone, &reflex->command);
}

void agent_restart(Agent *agent, const Tuning *tuning, double tone) {
    Simulation *simulation = agent->simulation;
    agent->push_count = 0;
    for (int e = 0; e < simulation->model->body->effector_names.count; e++)
        agent_hold(agent, e, 0);
    agent->tone = agent->reflex->tone = tone;
    take_tuning(agent, tuning);
    reflex_reset(agent->reflex);
    voluntary_reset(agent->voluntary);
    if (agent->gaze)
        gaze_reset(agent->gaze);
    agent_settle(agent);
}

// The first start places the body for the senses.
void agent_settle(Agent *agent) {
    Simulation *simulation = agent->simulation;
    Motion *motion = &agent->voluntary->motion;
    plan_at(agent->voluntary->plan, 0, motion);
    simulation_start(simulation, motion->q);
    think(agent);
    PICK_KERNEL(reflex_step)(agent->reflex, simulation->muscles, 0, 0);
    plan_at(agent->voluntary->plan, 0, motion);
    simulation_start(simulation, motion->q);
    simulation_place(simulation, motion->q, motion->speed);
}

void agent_hold(Agent *agent, int effector, double mass) {
    agent->simulation->loads->held[effector] = mass;
    if (agent->voluntary)
        voluntary_carry(agent->voluntary, effector, mass);
}

bool agent_push_bone(Agent *agent, int bone, Vec3 point, Vec3 force, double duration) {
    if (agent->push_count == MOST_PUSHES)
        return false;
    agent->pushes[agent->push_count++] = (Push){bone, point, force, agent_time(agent) + duration};
    return true;
}

bool agent_push(Agent *agent, int effector, Vec3 force, double duration) {
    const Effector *pushed = &agent->simulation->model->body->effectors[effector];
    return agent_push_bone(agent, pushed->bone, pushed->point, force, duration);
}

// A push that ends within the step gives its share of the impulse.
static void apply_pushes(Agent *agent) {
    Simulation *simulation = agent->simulation;
    for (int i = agent->push_count - 1; i >= 0; i--) {
        const Push *push = &agent->pushes[i];
        double steps_left = (push->until - agent_time(agent)) / simulation->timestep;
        Spatial *wrench = &simulation->loads->wrenches[push->bone];
        *wrench = spatial_step(
            *wrench, wrench_at(frame_apply(&simulation->pose->frames[push->bone], push->point), push->force),
            clamp(steps_left, 0, 1));
        if (steps_left < 1 + 1e-6)
            agent->pushes[i] = agent->pushes[--agent->push_count];
    }
}

bool agent_step(Agent *agent) {
    Simulation *simulation = agent->simulation;
    if (agent->reflex)
        PICK_KERNEL(reflex_step)
    (agent->reflex, simulation->muscles, agent_time(agent), (float)simulation->timestep);
    apply_pushes(agent);
    if (!simulation_step(simulation))
        return false;
    if (agent->reflex && simulation->steps % agent->steps_a_tick == 0)
        think(agent);
    return true;
}
