// Closed-loop trials, which find the reflex gains, the lead and the correction rate, and then test them.
#include "base/random.h"
#include "training/samples.h"

#include <string.h>

enum { EVALUATION_MOVES = 30, MOST_CANDIDATES = 64 };
// A metre of a hand's error counts as this many radians of a head's.
static const double RADIANS_A_METRE = 3;
// Gains are tried at this much more than their size, so that those chosen keep a margin from ringing.
static const double GAIN_MARGIN = 1.2;
// Relaxed gains stay this far below the braced ones, so that tone sets the body's stiffness.
static const double MOST_RELAXED_SHARE = 0.75;
// Motion that is left once a move should have settled costs as much as this many seconds of it.
static const double RINGING_COST = 0.3;
static const double TRACKING_COST = 0.5; // against the error once settled

typedef struct {
    double tracking, held, ringing; // mean errors during and at the end of each move, and mean speed then
    LoopErrors *errors;             // an effector; NULL if not wanted
} Outcome;

typedef struct {
    const Training *training;
    Agent **agents; // a worker
    Goal *goals;    // a move and an effector
    int moves;
    double tone, settling_time;
    double margin; // by which the gains are raised for a trial
    Tuning candidates[MOST_CANDIDATES];
    Outcome outcomes[MOST_CANDIDATES];
    int count;
} Trials;

static double error_of(const Agent *agent, const Goal *goal, int effector) {
    const Pose *pose = agent->simulation->pose;
    return vec_length(goal_error(goal, pose, effector)) *
           (pose->skeleton->body->effectors[effector].gazes ? 1 : RADIANS_A_METRE);
}

// Adds one control period's errors. The setpoint is half a period ahead, so it is met half-way through.
static bool run_period(Agent *agent, double *tracking, double *speed) {
    const Pose *pose = agent->simulation->pose;
    const Body *body = pose->skeleton->body;
    for (int step = 1; step <= agent->steps_a_tick; step++) {
        if (!agent_step(agent))
            return false;
        for (int e = 0; e < body->effector_names.count && step == agent->steps_a_tick / 2; e++) {
            Goal planned = goal_at(agent->voluntary->setpoint, e);
            *tracking += error_of(agent, &planned, e);
        }
    }
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        *speed += fabs(pose->speed[d]);
    return true;
}

static bool run_move(const Trials *trials, Agent *agent, const Goal *goals, Outcome *outcome) {
    const Body *body = agent->simulation->model->body;
    for (int e = 0; e < body->effector_names.count; e++)
        voluntary_aim(agent->voluntary, e, goals[e], agent_time(agent), 0);
    int periods = (int)lround(trials->settling_time / CONTROL_PERIOD), moving = 0, last = periods / 5;
    double tracking = 0, speed = 0, unused = 0;
    for (int p = 0; p < periods; p++) {
        bool in_move = !plan_done(agent->voluntary->plan, agent_time(agent) - 0.2);
        moving += in_move;
        if (!run_period(agent, in_move ? &tracking : &unused, p >= periods - last ? &speed : &unused))
            return false;
    }
    outcome->tracking += tracking / moving / trials->moves;
    outcome->ringing += speed / last / trials->moves;
    for (int e = 0; e < body->effector_names.count; e++) {
        outcome->held += error_of(agent, &goals[e], e) / trials->moves;
        if (!outcome->errors)
            continue;
        double error = vec_length(goal_error(&goals[e], agent->simulation->pose, e));
        outcome->errors[e].mean += error / trials->moves;
        outcome->errors[e].worst = fmax(outcome->errors[e].worst, error);
    }
    return true;
}

static void run_candidate(void *context, int index, int worker) {
    Trials *trials = context;
    Agent *agent = trials->agents[worker];
    Outcome *outcome = &trials->outcomes[index];
    int effectors = agent->simulation->model->body->effector_names.count;
    Tuning tuning = trials->candidates[index];
    double *gains[] = {&tuning.relaxed.strain, &tuning.relaxed.rate, &tuning.braced.strain,
                       &tuning.braced.rate, &tuning.correction};
    for (int i = 0; i < COUNT(gains); i++)
        *gains[i] *= trials->margin;
    agent_restart(agent, &tuning, trials->tone);
    for (int move = 0; move < trials->moves; move++) {
        if (run_move(trials, agent, &trials->goals[move * effectors], outcome))
            continue;
        outcome->held += 1e3;
        for (int e = 0; e < effectors && outcome->errors; e++)
            outcome->errors[e].diverged++;
        agent_restart(agent, &tuning, trials->tone);
    }
}

// Goals that the body can hold.
static Trials *trials_create(const Training *training, EngineKind engine, int moves, uint64_t stream) {
    Scope *scope = training->scope;
    int effectors = training->model->body->effector_names.count, weakest;
    Trials *trials = NEW(scope, Trials, 1);
    *trials = (Trials){.training = training,
                       .agents = NEW(scope, Agent *, training->threads),
                       .goals = NEW(scope, Goal, moves * effectors),
                       .moves = moves,
                       .margin = GAIN_MARGIN};
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = engine;
    for (int t = 0; t < training->threads; t++)
        trials->agents[t] = agent_create(scope, training->model, training->controller, settings);
    Explorer *explorer = explorer_create(scope, training->model, training->controller);
    const Pose *pose = explorer->inverse->posture->pose;
    double *numbers = NEW(scope, double, explorer->dimensions);
    Random random = random_stream(training->seed, stream);
    for (int move = 0, tries = 0; move < moves; tries++) {
        for (int i = 0; i < explorer->dimensions; i++)
            numbers[i] = random_between(&random, 0, 1);
        explorer_pick(explorer, numbers, 0.95);
        for (int e = 0; e < effectors; e++)
            trials->goals[move * effectors + e] = goal_at(pose, e);
        move += inverse_hold(explorer->inverse, pose->q, &weakest) <= 0.5 || tries > 200 * moves;
    }
    return trials;
}

// Runs the candidates, and takes them away but for the best, which it returns.
static Tuning choose(Trials *trials, const char *stage, double tone, double settling_time) {
    const Training *training = trials->training;
    trials->tone = tone;
    trials->settling_time = settling_time;
    memset(trials->outcomes, 0, sizeof trials->outcomes);
    parallel_for(training->scope, training->threads, trials->count, run_candidate, trials,
                 stage ? training->progress : NULL, stage, NULL);
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < trials->count; i++) {
        const Outcome *outcome = &trials->outcomes[i];
        double cost = TRACKING_COST * outcome->tracking + outcome->held + RINGING_COST * outcome->ringing;
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    trials->count = 0;
    return trials->candidates[best];
}

static ReflexGains find_gains(Trials *trials, Tuning tuning, double tone, const char *stage) {
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++) {
            tuning.relaxed = tuning.braced = (ReflexGains){0.3 * pow(1.7, i), 0.02 * pow(1.7, j)};
            trials->candidates[trials->count++] = tuning;
        }
    return choose(trials, stage, tone, 1.5).braced;
}

// A pattern search: each setting in turn is tried a step up and a step down.
static Tuning refine(Trials *trials, Tuning tuning, double step, const char *stage) {
    for (int setting = 0; setting < 4; setting++) {
        for (int direction = 0; direction < 3; direction++) {
            Tuning *candidate = &trials->candidates[trials->count++];
            *candidate = tuning;
            double *values[] = {&candidate->correction, &candidate->lead, &candidate->relaxed.strain,
                                &candidate->relaxed.rate};
            *values[setting] *= pow(step, (direction + 1) % 3 - 1);
            candidate->relaxed.strain =
                fmin(candidate->relaxed.strain, MOST_RELAXED_SHARE * tuning.braced.strain);
        }
        tuning = choose(trials, NULL, RESTING_TONE, 3);
        const Progress *progress = trials->training->progress;
        if (progress)
            progress->report(progress->context, stage, (setting + 1) / 4.0);
    }
    return tuning;
}

void tune_loop(Training *training) {
    Trials *trials = trials_create(training, ENGINE_JOINT_SPACE, 3 * training->budget.trials, 2);
    Tuning tuning = training->controller->tuning, uncorrected = tuning;
    uncorrected.correction = 0;
    trials->moves = training->budget.trials;
    tuning.braced = find_gains(trials, uncorrected, 1, "tuning braced reflexes");
    tuning.relaxed = find_gains(trials, uncorrected, RESTING_TONE / 2, "tuning relaxed reflexes");
    trials->moves *= 3;
    tuning = refine(trials, tuning, 1.5, "tuning the whole loop");
    training->controller->tuning = refine(trials, tuning, 1.25, "refining the whole loop");
}

void evaluate_loop(Training *training) {
    Trials *trials = trials_create(training, ENGINE_AUTO, EVALUATION_MOVES, 3);
    trials->tone = RESTING_TONE;
    trials->settling_time = 3;
    trials->margin = 1;
    for (int corrected = 0; corrected < 2; corrected++) {
        trials->candidates[corrected] = training->controller->tuning;
        trials->candidates[corrected].correction *= corrected;
        trials->outcomes[corrected].errors = training->loop[corrected] =
            NEW(training->scope, LoopErrors, training->model->body->effector_names.count);
    }
    parallel_for(training->scope, training->threads, 2, run_candidate, trials, training->progress, "testing",
                 NULL);
}
