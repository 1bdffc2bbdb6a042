#include "training/trials/trials.h"

#include <string.h>

// A radian of a joint's error counts as this many of a head's.
static const double JOINT_SHARE = 0.1;
static const double DIVERGENCE_COST = 1e3;
// A move's errors count as tracking until this long after its end.
static const double AFTERMATH = 0.2;
// A push comes this far through a move's time, and lasts so many seconds.
static const double PUSH_PHASE = 0.5, PUSH_TIME = 0.1;
// The usual bounds of the sensors' noise, in strain and in strain a second. It changes each control period.
static const double STRAIN_NOISE = 0.0015, RATE_NOISE = 0.015;

// Each limb's error is what its own joints add to those of the effectors, so that limbs can be judged apart.
// The squares of the whole errors go to `moves`, unless that is NULL.
static void add_errors(const Agent *agent, double weight, double *sums, MoveErrors *moves) {
    const Pose *pose = agent->simulation->pose;
    const Voluntary *voluntary = agent->voluntary;
    const Limbs *limbs = voluntary->model->limbs;
    int dofs = pose->skeleton->dof_count, effectors = voluntary->posture->rows / 3;
    Vec3 wholes[MOST_EFFECTORS] = {0};
    for (int l = 0; l < limbs->limb_count; l++) {
        Effectors moved = limbs->limbs[l].moves;
        Vec3 errors[MOST_EFFECTORS] = {0};
        for (int d = 0; d < dofs; d++) {
            if (limbs->limb_of[d] != l)
                continue;
            double error =
                trajectory_at(&voluntary->plan->trajectories[d], agent_time(agent)).value - pose->q[d];
            sums[l] += !moves_heads_only(limbs, moved) ? weight * JOINT_SHARE * fabs(error) : 0;
            for (int e = 0; e < effectors; e++) {
                const double *column = &voluntary->posture->jacobian[3 * e * dofs + d];
                errors[e] = vec_step(errors[e], vec3(column[0], column[dofs], column[2 * dofs]), error);
            }
        }
        for (int e = 0; e < effectors && moved; e++) {
            sums[l] += weight * vec_length(errors[e]) * radians_for(limbs, e) / __builtin_popcountll(moved);
            wholes[e] = vec_add(wholes[e], errors[e]);
        }
    }
    for (int e = 0; e < effectors && moves; e++)
        moves[e].tracking += weight * vec_dot(wholes[e], wholes[e]);
}

static Stray find_stray(const Agent *agent, int effector) {
    const Plan *plan = agent->voluntary->plan;
    Stray stray = {0};
    for (int d = 0; d < plan->count; d++) {
        double amount = fabs(trajectory_at(&plan->trajectories[d], agent_time(agent)).value -
                             agent->simulation->pose->q[d]);
        if (agent->voluntary->model->limbs->moves[d] & EFFECTOR(effector) && amount > stray.amount)
            stray = (Stray){d, amount};
    }
    return stray;
}

// Hands go first, since the head's posture depends on the trunk's. The gaze skill has only one head, so heads
// are aimed directly. Returns when the move ends.
static double command(const Moves *moves, Agent *agent, int move) {
    const Limbs *limbs = agent->voluntary->model->limbs;
    int effectors = agent->voluntary->posture->rows / 3;
    double end = 0;
    agent_request(agent, (Request){REQUEST_POSE, .thing = -1,
                                   .pose = &moves->poses[move * agent->voluntary->plan->count]});
    for (int e = 0; e < effectors; e++)
        if (limbs->hands & EFFECTOR(e))
            agent_request(
                agent, (Request){REQUEST_REACH, e, -1, .vector = moves->goals[move * effectors + e].point});
    for (int e = 0; e < effectors; e++)
        if (limbs->heads & EFFECTOR(e))
            voluntary_turn(agent->voluntary, e, moves->goals[move * effectors + e].turn, 0, agent_time(agent),
                           0);
    for (int e = 0; e < effectors; e++)
        end = fmax(end, voluntary_arrival(agent->voluntary, e));
    return end;
}

typedef struct {
    const Moves *moves;
    const Protocol *protocol;
    Rollout *rollout;
    bool rough;
    Random random;
    EpisodeErrors *errors;
} Trial;

static bool run_period(Trial *trial) {
    Agent *agent = trial->rollout->agent;
    if (trial->rough)
        reflex_blur(agent->reflex, random_bits(&trial->random), trial->protocol->noise * STRAIN_NOISE,
                    trial->protocol->noise * RATE_NOISE);
    for (int step = 0; step < agent->steps_a_tick; step++)
        if (!rollout_step(trial->rollout))
            return false;
    return true;
}

static bool run_move(Trial *trial, int move, MoveErrors *errors) {
    Agent *agent = trial->rollout->agent;
    const Pose *pose = agent->simulation->pose;
    const Limbs *limbs = agent->simulation->model->limbs;
    LimbErrors *totals = trial->errors->limbs;
    double moving_time = command(trial->moves, agent, move) + AFTERMATH - agent_time(agent);
    double tracking[MOST_LIMBS] = {0}, held[MOST_LIMBS] = {0}, creep[MOST_COORDINATES] = {0};
    int periods = (int)lround(trial->protocol->seconds / CONTROL_PERIOD), last = periods / 5;
    int moving = min_int(periods, (int)ceil(moving_time / CONTROL_PERIOD)),
        effectors = pose->skeleton->body->effector_names.count;
    for (int p = 0; p < periods; p++) {
        for (int e = 0; e < effectors && trial->rough && p == (int)(PUSH_PHASE * periods); e++) {
            const Effector *pushed = &pose->skeleton->body->effectors[e];
            agent_push(agent, pushed->bone, pushed->point,
                       vec_scale(trial->moves->pushes[move * effectors + e], trial->protocol->pushes),
                       PUSH_TIME);
        }
        if (!run_period(trial))
            return false;
        if (p < moving)
            add_errors(agent, 1.0 / moving, tracking, errors);
        for (int d = 0; d < pose->skeleton->dof_count && p >= periods - last; d++) {
            totals[limbs->limb_of[d]].ringing += fabs(pose->speed[d]) / last / EPISODE;
            creep[d] += pose->speed[d] / last / EPISODE;
        }
    }
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        totals[limbs->limb_of[d]].ringing -= fabs(creep[d]);
    add_errors(agent, 1, held, NULL);
    for (int l = 0; l < limbs->limb_count; l++) {
        totals[l].tracking += tracking[l] / EPISODE;
        totals[l].held += held[l] / EPISODE;
    }
    for (int e = 0; e < effectors; e++)
        errors[e] = (MoveErrors){sqrt(errors[e].tracking),
                                 vec_length(goal_error(&trial->moves->goals[move * effectors + e], pose, e)),
                                 find_stray(agent, e)};
    return true;
}

// The body starts with the protocol's tone, and is then given its loads.
static void prepare(const Trial *trial, int index) {
    Agent *agent = trial->rollout->agent;
    agent->tone = trial->protocol->tone;
    if (trial->protocol->only_rough_corrected && !trial->rough)
        agent->voluntary->correction->rate = 0;
    agent_restart(agent);
    for (int e = 0, count = agent->simulation->model->body->effector_names.count; e < count && trial->rough;
         e++)
        agent_hold(agent, e, trial->moves->loads[index * count + e]);
}

static void run_episode(Rollout *rollout, void *context, int candidate, int index, void *result) {
    const Trials *trials = context;
    int effectors = trials->model->body->effector_names.count;
    const Protocol *protocol = &trials->protocols[candidate];
    Trial trial = {trials->moves,
                   protocol,
                   rollout,
                   protocol->rough_every && (index + 1) % protocol->rough_every == 0,
                   random_stream(~trials->moves->seed, (uint64_t)index),
                   result};
    prepare(&trial, index);
    for (int i = 0; i < EPISODE; i++) {
        if (run_move(&trial, index * EPISODE + i, &trial.errors->moves[i * effectors]))
            continue;
        for (int l = 0; l < MOST_LIMBS; l++)
            trial.errors->limbs[l].held += DIVERGENCE_COST;
        for (int e = 0; e < effectors; e++)
            trial.errors->moves[i * effectors + e] = (MoveErrors){NAN, NAN, {0}};
        rollout_restart(rollout);
        prepare(&trial, index);
    }
}

void trials_run(Trials *trials, const Protocol *protocols, int count, int episodes) {
    ControlParameters *candidates = NEW(trials->scope, ControlParameters, count);
    for (int i = 0; i < count; i++)
        candidates[i] = (ControlParameters){protocols[i].tuning, SKILL_DEFAULTS};
    trials->protocols = protocols;
    trials->episodes = episodes;
    trials->results = scope_alloc(trials->scope, (size_t)count * (size_t)episodes, trials->size);
    rollouts_run(trials->rollouts,
                 &(RolloutBatch){candidates, count, episodes,
                                 EPISODE * protocols->seconds * trial_work(trials->drive), trials->size,
                                 run_episode, trials},
                 trials->results);
}

Trials *trials_create(Scope *scope, const Executor *executor, const Model *model,
                      const Controller *controller, AgentSettings settings, const Moves *moves) {
    Trials *trials = NEW(scope, Trials, 1);
    settings.delay = controller->tuning.delay;
    *trials = (Trials){.scope = scope,
                       .rollouts = rollouts_of_agent(scope, executor, model, controller, settings),
                       .model = model,
                       .drive = settings.drive,
                       .moves = moves,
                       .size = sizeof(EpisodeErrors) +
                               sizeof(MoveErrors) * EPISODE * (size_t)model->body->effector_names.count};
    return trials;
}
