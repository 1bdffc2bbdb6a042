// Finds each region's reflex gains, the lead and the correction rate by closed-loop trials, and tests them.
#include "training/trials.h"

enum { EVALUATION_MOVES = 30 };
// Gains are tried at this much more than their size, so that those chosen keep a margin from ringing.
static const double GAIN_MARGIN = 1.25;
// Relaxed gains stay within this many times the braced ones, which activation scales up, so that tone sets
// the body's stiffness.
static const double MOST_RELAXED_SHARE = 1.5;
// Above this the long-latency reflex can shake a girdle, in postures too rare for the trials to meet.
static const double MOST_LONG_LOOP = 7.5;
// Motion that is left once a move should have settled costs as much as this many seconds of it.
static const double RINGING_COST = 0.3;
static const double TRACKING_COST = 1.5; // against the error once settled

// The best candidate for a region, or for all together if it is -1.
static const Tuning *best_for(const Trials *trials, int region, double tracking_cost) {
    const Training *training = trials->training;
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < trials->count; i++) {
        double cost = 0;
        for (int l = 0; l < training->model->limbs->limb_count; l++) {
            const LimbErrors *errors = &trials->outcomes[i].limbs[l];
            if (region < 0 || l == training->region_limbs[region])
                cost += tracking_cost * errors->tracking + errors->held + RINGING_COST * errors->ringing;
        }
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return &trials->candidates[best];
}

// Every region tries the same grid at once at full tone, and takes its own best. The relaxed gains start
// there too.
static void find_gains(Trials *trials, Tuning *found) {
    Tuning tuning = *found;
    int regions = trials->training->controller->region_count;
    tuning.correction = 0;
    trials->count = 0;
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++) {
            for (int r = 0; r < regions; r++)
                tuning.relaxed[r] = tuning.braced[r] = (ReflexGains){0.35 * pow(1.7, i), 0.01 * pow(1.9, j)};
            trials->candidates[trials->count++] = tuning;
        }
    trials->tone = 1;
    trials->settling_time = trials->training->model->limbs->hands ? 2 : 1.5;
    trials_run(trials, "tuning reflexes");
    for (int r = 0; r < regions; r++)
        found->relaxed[r] = found->braced[r] = best_for(trials, r, TRACKING_COST)->braced[r];
}

enum { CORRECTION, LEAD, STRAIN, RATE, LONG_LOOP, SETTINGS };

static Tuning scaled(Tuning tuning, int setting, double factor) {
    tuning.correction *= setting == CORRECTION ? factor : 1;
    tuning.lead *= setting == LEAD ? factor : 1;
    tuning.long_loop = fmin(tuning.long_loop * (setting == LONG_LOOP ? factor : 1), MOST_LONG_LOOP);
    for (int r = 0; r < MOST_LIMBS; r++) {
        tuning.relaxed[r].strain = fmin(tuning.relaxed[r].strain * (setting == STRAIN ? factor : 1),
                                        MOST_RELAXED_SHARE * tuning.braced[r].strain);
        tuning.relaxed[r].rate *= setting == RATE ? factor : 1;
    }
    return tuning;
}

// A pattern search: each setting in turn is tried a step up and a step down.
static Tuning refine(Trials *trials, Tuning tuning, double step, const char *stage) {
    const Training *training = trials->training;
    trials->tone = RESTING_TONE;
    trials->settling_time = 3;
    int settings = training->model->limbs->hands ? SETTINGS : LONG_LOOP;
    for (int setting = 0; setting < settings; setting++) {
        for (trials->count = 0; trials->count < 3; trials->count++)
            trials->candidates[trials->count] =
                scaled(tuning, setting, pow(step, (trials->count + 1) % 3 - 1));
        trials_run(trials, NULL);
        tuning = *best_for(trials, -1, setting == CORRECTION ? 0 : TRACKING_COST);
        for (int r = 0; r < training->controller->region_count; r++)
            tuning.relaxed[r] = best_for(trials, r, TRACKING_COST)->relaxed[r];
        if (training->progress)
            training->progress->report(training->progress->context, stage, (setting + 1.0) / settings);
    }
    return tuning;
}

void tune_loop(Training *training) {
    Trials *trials = trials_create(training, ENGINE_JOINT_SPACE, 3 * training->budget.trials, 2);
    Tuning tuning = training->controller->tuning;
    trials->margin = GAIN_MARGIN;
    trials->moves = training->budget.trials;
    find_gains(trials, &tuning);
    trials->moves *= 3;
    tuning = refine(trials, tuning, 1.5, "tuning the whole loop");
    training->controller->tuning = refine(trials, tuning, 1.25, "refining the whole loop");
}

void evaluate_loop(Training *training) {
    Trials *trials = trials_create(training, ENGINE_AUTO, EVALUATION_MOVES, 3);
    trials->tone = RESTING_TONE;
    trials->settling_time = 3;
    for (; trials->count < 2; trials->count++) {
        trials->candidates[trials->count] = training->controller->tuning;
        trials->candidates[trials->count].correction *= trials->count;
        trials->outcomes[trials->count].errors = training->loop[trials->count] =
            NEW(training->scope, LoopErrors, training->model->body->effector_names.count);
    }
    trials_run(trials, "testing");
}
