#include "training/trials.h"

#include "training/explorer.h"

#include <string.h>

// A metre of a hand's error counts as this many radians of a head's, and a radian of a joint's as this many.
static const double RADIANS_A_METRE = 3, JOINT_SHARE = 0.1;
static const double DIVERGENCE_COST = 1e3;
// A move's errors count as tracking until this long after its end.
static const double AFTERMATH = 0.2;

// Each limb's error is what its own joints add to those of the effectors, so that limbs can be judged apart.
static void add_errors(const Agent *agent, double weight, double *sums) {
    const Pose *pose = agent->simulation->pose;
    const Voluntary *voluntary = agent->voluntary;
    const Limbs *limbs = voluntary->model->limbs;
    int dofs = pose->skeleton->dof_count, effectors = voluntary->posture->rows / 3;
    for (int l = 0; l < limbs->limb_count; l++) {
        Effectors moves = limbs->limbs[l].moves;
        Vec3 errors[MOST_EFFECTORS] = {0};
        for (int d = 0; d < dofs; d++) {
            if (limbs->limb_of[d] != l)
                continue;
            double error = course_at(&voluntary->plan->courses[d], agent_time(agent)).value - pose->q[d];
            sums[l] += !moves_heads_only(limbs, moves) ? weight * JOINT_SHARE * fabs(error) : 0;
            for (int e = 0; e < effectors; e++) {
                const double *column = &voluntary->posture->jacobian[3 * e * dofs + d];
                errors[e] = vec_step(errors[e], vec3(column[0], column[dofs], column[2 * dofs]), error);
            }
        }
        for (int e = 0; e < effectors && moves; e++)
            sums[l] += weight * vec_length(errors[e]) * (limbs->heads & EFFECTOR(e) ? 1 : RADIANS_A_METRE) /
                       __builtin_popcountll(moves);
    }
}

// Hands go first, since the head's posture depends on the trunk's. Returns when the move ends.
static double command(const Trials *trials, Agent *agent, int move) {
    Voluntary *voluntary = agent->voluntary;
    int effectors = voluntary->posture->rows / 3;
    double end = 0;
    voluntary_pose(voluntary, &trials->poses[move * voluntary->plan->count], agent_time(agent), 0);
    for (int gazes = 0; gazes < 2; gazes++)
        for (int e = 0; e < effectors; e++)
            if (voluntary->model->body->effectors[e].gazes == gazes)
                voluntary_aim(voluntary, e, trials->goals[move * effectors + e], agent_time(agent), 0);
    for (int e = 0; e < effectors; e++)
        end = fmax(end, voluntary_arrival(voluntary, e));
    return end;
}

static bool run_move(const Trials *trials, Agent *agent, int move, Outcome *outcome) {
    const Pose *pose = agent->simulation->pose;
    const Limbs *limbs = agent->simulation->model->limbs;
    double moving_time = command(trials, agent, move) + AFTERMATH - agent_time(agent);
    double tracking[MOST_LIMBS] = {0}, held[MOST_LIMBS] = {0}, creep[MOST_COORDINATES] = {0};
    int periods = (int)lround(trials->settling_time / CONTROL_PERIOD), last = periods / 5;
    int moving = min_int(periods, (int)ceil(moving_time / CONTROL_PERIOD));
    for (int p = 0; p < periods; p++) {
        for (int step = 0; step < agent->steps_a_tick; step++)
            if (!agent_step(agent))
                return false;
        if (p < moving)
            add_errors(agent, 1.0 / moving, tracking);
        for (int d = 0; d < pose->skeleton->dof_count && p >= periods - last; d++) {
            outcome->limbs[limbs->limb_of[d]].ringing += fabs(pose->speed[d]) / last / trials->moves;
            creep[d] += pose->speed[d] / last / trials->moves;
        }
    }
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        outcome->limbs[limbs->limb_of[d]].ringing -= fabs(creep[d]);
    add_errors(agent, 1, held);
    for (int l = 0; l < limbs->limb_count; l++) {
        outcome->limbs[l].tracking += tracking[l] / trials->moves;
        outcome->limbs[l].held += held[l] / trials->moves;
    }
    for (int e = 0, count = pose->skeleton->body->effector_names.count; e < count && outcome->errors; e++) {
        double error = vec_length(goal_error(&trials->goals[move * count + e], pose, e));
        outcome->errors[e].mean += error / trials->moves;
        outcome->errors[e].worst = fmax(outcome->errors[e].worst, error);
    }
    return true;
}

static void run_candidate(void *context, int index, int worker) {
    Trials *trials = context;
    Agent *agent = trials->agents[worker];
    Outcome *outcome = &trials->outcomes[index];
    Tuning tuning = trials->candidates[index];
    tuning.correction *= trials->margin;
    tuning.long_loop *= trials->margin;
    for (int r = 0; r < trials->training->controller->region_count; r++) {
        // Few of the trials' moves strain a limb that has no effector, so it keeps twice the margin.
        bool moves = agent->simulation->model->limbs->limbs[trials->training->region_limbs[r]].moves;
        double *gains[] = {&tuning.relaxed[r].strain, &tuning.relaxed[r].rate, &tuning.braced[r].strain,
                           &tuning.braced[r].rate};
        for (int i = 0; i < COUNT(gains); i++)
            *gains[i] *= moves ? trials->margin : square(trials->margin);
    }
    memset(outcome->limbs, 0, sizeof outcome->limbs);
    agent_restart(agent, &tuning, trials->tone);
    for (int move = 0; move < trials->moves; move++) {
        if (run_move(trials, agent, move, outcome))
            continue;
        for (int l = 0; l < MOST_LIMBS; l++)
            outcome->limbs[l].held += DIVERGENCE_COST;
        for (int e = 0; e < agent->simulation->model->body->effector_names.count && outcome->errors; e++)
            outcome->errors[e].diverged++;
        agent_restart(agent, &tuning, trials->tone);
    }
}

void trials_run(Trials *trials, const char *stage) {
    const Training *training = trials->training;
    parallel_for(training->scope, training->threads, trials->count, run_candidate, trials,
                 stage ? training->progress : NULL, stage, NULL);
}

Trials *trials_create(const Training *training, EngineKind engine, int moves, uint64_t stream) {
    Scope *scope = training->scope;
    const Model *model = training->model;
    int effectors = model->body->effector_names.count, dofs = model->skeleton->dof_count, weakest;
    Trials *trials = NEW(scope, Trials, 1);
    *trials = (Trials){.training = training,
                       .agents = NEW(scope, Agent *, training->threads),
                       .goals = NEW(scope, Goal, moves * effectors),
                       .poses = NEW(scope, double, moves *dofs),
                       .moves = moves,
                       .margin = 1};
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = engine;
    for (int t = 0; t < training->threads; t++)
        trials->agents[t] = agent_create(scope, model, training->controller, settings);
    Explorer *explorer = explorer_create(scope, model, training->controller);
    const Pose *pose = explorer->inverse->posture->pose;
    Posture *tried = posture_create(scope, model->skeleton, model->limbs);
    double *numbers = NEW(scope, double, explorer->dimensions);
    Random random = random_stream(training->seed, stream);
    for (int move = 0, tries = 0; move < moves; tries++) {
        for (int i = 0; i < explorer->dimensions; i++)
            numbers[i] = random_between(&random, 0, 1);
        explorer_pick(explorer, numbers, 0.95, NULL);
        for (int e = 0; e < effectors; e++)
            trials->goals[move * effectors + e] = goal_at(pose, e);
        for (int d = 0; d < dofs; d++)
            trials->poses[move * dofs + d] = model->limbs->moves[d] ? NAN : pose->q[d];
        bool held = inverse_hold(explorer->inverse, pose->q, NULL, &weakest) <= 0.5;
        memcpy(tried->pose->q, pose->q, sizeof(double) * (size_t)dofs);
        move += (held && (!model->limbs->hands ||
                          workspace_within_strength(explorer->inverse, tried, NULL, model->limbs->hands))) ||
                tries > 200 * moves;
    }
    return trials;
}
