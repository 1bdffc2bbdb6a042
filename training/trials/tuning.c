#include "training/trials/tuning.h"

#include "training/rollout/search.h"
#include "training/sampling/regions.h"
#include "training/trials/trials.h"

#include <string.h>

enum { POPULATION = 6, GENERATIONS = 4, FOCUS_EPISODES = 16 };
static const double MOVE_TIME = 3, SHORT_MOVE_TIME = 2; // seconds
// Gains are tried at this much more than their size, so that those chosen keep a margin from ringing.
static const double GAIN_MARGIN = 1.25;
// Relaxed gains stay within this many times the braced ones, which activation scales up by more, so that tone
// sets the body's stiffness. They have the same upper bound.
static const double MOST_RELAXED_SHARE = 2;
// Motion that is left once a move should have settled costs as much as this many seconds of it.
static const double RINGING_COST = 0.3;
static const double TRACKING_COST = 1.5, ROUGH_COST = 1.5; // against the undisturbed error once settled
// Trials are noisy, so in the first round a setting changes only if that saves this share of the cost.
static const double WORTH_A_STEP = 0.1;
// Errors below this many radians, and speeds below this many a second, are too small to be worth lessening.
static const double LEAST_ERROR = 1e-4, LEAST_RINGING = 0.01;

typedef enum { BRACED_STRAIN, BRACED_RATE, CORRECTION, LEAD, LONG_LOOP, STRAIN, RATE, SETTINGS } Setting;
// What a later step must take off the cost, which is then a sum of logarithms. The few pushes of a round's
// trials say little of the correction, while the stretch gain's trade of noise against error is close but
// steady.
static const double WORTH_A_LATER_STEP[SETTINGS] = {
    [BRACED_STRAIN] = 0.05, [BRACED_RATE] = 0.05, [CORRECTION] = 0.2, [LEAD] = 0.05,
    [LONG_LOOP] = 0.05,     [STRAIN] = 0.01,      [RATE] = 0.05};

typedef struct {
    const Recipe *recipe;
    const Model *model;
    Trials *trials;
    int regions;
    int limbs[MOST_LIMBS]; // [regions]
    double most_strain, most_long_loop, most_correction;
    Tuning candidates[POPULATION];
    int count;
    bool rough; // whether every other episode is
} Tuner;

// Few of the trials' moves strain a limb that has no effector, so it keeps twice the margin.
static Tuning with_margin(const Tuner *tuner, Tuning tuning) {
    tuning.correction *= GAIN_MARGIN;
    tuning.braced_long_loop = GAIN_MARGIN * tuning_braced_long_loop(&tuning);
    tuning.long_loop *= GAIN_MARGIN;
    for (int r = 0; r < tuner->regions; r++) {
        double *gains[] = {&tuning.relaxed[r].strain, &tuning.relaxed[r].rate, &tuning.braced[r].strain,
                           &tuning.braced[r].rate};
        for (int i = 0; i < COUNT(gains); i++)
            *gains[i] *=
                tuner->model->limbs->limbs[tuner->limbs[r]].moves ? GAIN_MARGIN : square(GAIN_MARGIN);
    }
    return tuning;
}

// Reflex gains are judged without the correction's help, once the loop is known to work with it. In rough
// episodes it stays, so that their errors are those of noise, which a high gain makes worse.
static void try_candidates(Tuner *tuner, Setting setting, int episodes) {
    bool braced = setting < CORRECTION;
    Protocol protocols[COUNT(tuner->candidates)];
    for (int i = 0; i < tuner->count; i++) {
        tuner->candidates[i] = recipe_fix(tuner->recipe, tuner->candidates[i]);
        protocols[i] = (Protocol){with_margin(tuner, tuner->candidates[i]),
                                  braced ? 1 : RESTING_TONE,
                                  braced ? SHORT_MOVE_TIME : MOVE_TIME,
                                  2 * tuner->rough,
                                  tuner->recipe->pushes,
                                  tuner->recipe->noise,
                                  tuner->rough && setting == STRAIN};
        protocols[i].tuning.correction *= !braced;
    }
    trials_run(tuner->trials, protocols, tuner->count, episodes);
}

// The mean errors of one limb, or of all if it is -1, over every so many episodes.
static LimbErrors mean_errors(const Tuner *tuner, int candidate, int limb, int first, int every) {
    LimbErrors sum = {0};
    double share = (double)every / tuner->trials->episodes;
    for (int episode = first; episode < tuner->trials->episodes; episode += every)
        for (int l = 0; l < tuner->model->limbs->limb_count; l++) {
            const LimbErrors *errors = &trials_episode(tuner->trials, candidate, episode)->limbs[l];
            if (limb < 0 || l == limb)
                sum = (LimbErrors){sum.tracking + share * errors->tracking, sum.held + share * errors->held,
                                   sum.ringing + share * errors->ringing};
        }
    return sum;
}

// The first round removes the largest errors. Later ones weigh each kind by the share of it that goes, or
// the small held errors would count for nothing. Noise is not ringing.
static double cost_of(const Tuner *tuner, int candidate, int limb) {
    LimbErrors all = mean_errors(tuner, candidate, limb, 0, 1);
    if (!tuner->rough)
        return TRACKING_COST * all.tracking + all.held + RINGING_COST * all.ringing;
    LimbErrors smooth = mean_errors(tuner, candidate, limb, 0, 2),
               rough = mean_errors(tuner, candidate, limb, 1, 2);
    return TRACKING_COST * log(all.tracking + LEAST_ERROR) + log(smooth.held + LEAST_ERROR) +
           ROUGH_COST * log(rough.held + LEAST_ERROR) + log(smooth.ringing + LEAST_RINGING);
}

// The best candidate for a region, or for all together if it is -1. The first is the present tuning.
static const Tuning *best_for(const Tuner *tuner, Setting setting, int region) {
    int best = 0, limb = region < 0 ? -1 : tuner->limbs[region];
    double least = cost_of(tuner, 0, limb);
    least -= tuner->rough ? WORTH_A_LATER_STEP[setting] : WORTH_A_STEP * least;
    for (int i = 1; i < tuner->count; i++) {
        double cost = cost_of(tuner, i, limb);
        best = cost < least ? i : best;
        least = fmin(least, cost);
    }
    return &tuner->candidates[best];
}

static int search_episodes(const Round *round) {
    return (round->trials + 2) / 3;
}

static double most_relaxed(const Tuner *tuner, ReflexGains braced) {
    return fmin(MOST_RELAXED_SHARE * braced.strain, tuner->most_strain);
}

static Tuning relaxed_as_braced(const Tuner *tuner, Tuning tuning) {
    for (int r = 0; r < MOST_LIMBS; r++)
        tuning.relaxed[r] = (ReflexGains){most_relaxed(tuner, tuning.braced[r]), tuning.braced[r].rate};
    return tuning;
}

// Each region has a search of its own for its gains at full tone, and all share the trials. The relaxed gains
// start as high as those let them.
static Tuning search_gains(Scope *scope, Tuner *tuner, Tuning tuning, int episodes) {
    const ReflexGains middling = {1.5, 0.036};
    ControlParameters values = {tuning, SKILL_DEFAULTS}, candidates[POPULATION];
    Search *searches[MOST_LIMBS];
    for (int r = 0; r < tuner->regions; r++) {
        const Parameter gains[] = {parameter_named(scope, "braced.strain", r),
                                   parameter_named(scope, "braced.rate", r)};
        values.loop.braced[r] = middling;
        searches[r] =
            search_create(scope, gains, COUNT(gains), values, POPULATION, tuner->recipe->seed + (uint64_t)r);
    }
    tuner->count = POPULATION;
    for (int generation = 0; generation < GENERATIONS; generation++) {
        for (int i = 0; i < POPULATION; i++)
            candidates[i] = values;
        for (int r = 0; r < tuner->regions; r++)
            search_propose(searches[r], candidates);
        for (int i = 0; i < POPULATION; i++)
            tuner->candidates[i] = relaxed_as_braced(tuner, candidates[i].loop);
        try_candidates(tuner, BRACED_STRAIN, episodes);
        for (int r = 0; r < tuner->regions; r++) {
            double costs[POPULATION];
            for (int i = 0; i < POPULATION; i++)
                costs[i] = cost_of(tuner, i, tuner->limbs[r]);
            search_learn(searches[r], costs);
        }
    }
    for (int r = 0; r < tuner->regions; r++)
        search_put_best(searches[r], &values);
    return recipe_fix(tuner->recipe, relaxed_as_braced(tuner, values.loop));
}

static Tuning scaled(const Tuner *tuner, Tuning tuning, Setting setting, double factor) {
    tuning.correction =
        fmin(tuning.correction * (setting == CORRECTION ? factor : 1), tuner->most_correction);
    tuning.lead *= setting == LEAD ? factor : 1;
    tuning.long_loop = fmin(tuning.long_loop * (setting == LONG_LOOP ? factor : 1), tuner->most_long_loop);
    for (int r = 0; r < MOST_LIMBS; r++) {
        tuning.braced[r].strain =
            fmin(tuning.braced[r].strain * (setting == BRACED_STRAIN ? factor : 1), tuner->most_strain);
        tuning.braced[r].rate *= setting == BRACED_RATE ? factor : 1;
        tuning.relaxed[r].strain = fmin(tuning.relaxed[r].strain * (setting == STRAIN ? factor : 1),
                                        most_relaxed(tuner, tuning.braced[r]));
        tuning.relaxed[r].rate *= setting == RATE ? factor : 1;
    }
    return tuning;
}

// A pattern search: each setting in turn is tried a step up and a step down.
static Tuning refine(Tuner *tuner, Tuning tuning, double step, int episodes) {
    for (Setting setting = tuner->rough ? BRACED_STRAIN : CORRECTION; setting < SETTINGS; setting++) {
        for (tuner->count = 0; tuner->count < 3; tuner->count++)
            tuner->candidates[tuner->count] =
                scaled(tuner, tuning, setting, pow(step, (tuner->count + 1) % 3 - 1));
        try_candidates(tuner, setting, episodes);
        tuning = *best_for(tuner, setting, -1);
        for (int r = 0; r < tuner->regions; r++) {
            tuning.relaxed[r] = best_for(tuner, setting, r)->relaxed[r];
            tuning.braced[r] = best_for(tuner, setting, r)->braced[r];
        }
    }
    return tuning;
}

static Trials *trials_for(Scope *scope, const Executor *executor, const Model *model, const Recipe *recipe,
                          const Controller *controller, int episodes, uint64_t stream) {
    Moves *moves = NEW(scope, Moves, 1);
    *moves = moves_draw(scope, executor, model, controller, episodes, recipe->heaviest_load,
                        random_stream(recipe->seed, stream).state);
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = ENGINE_JOINT_SPACE;
    return trials_create(scope, executor, model, controller, settings, moves);
}

void tune_loop(const Executor *executor, const Model *model, const Recipe *recipe, int index,
               Controller *controller) {
    Round round = recipe_round(recipe, model, index);
    if (round.gains == GAINS_KEPT)
        return;
    Scope *scratch = scope_child(executor->scope);
    Tuner *tuner = NEW(scratch, Tuner, 1);
    // A stronger long loop needs rough trials to prove it, and no trial here proves it in a walk.
    bool proven = round.gains == GAINS_REFINED && model->body->feet[0] == GROUND;
    *tuner =
        (Tuner){.recipe = recipe,
                .model = model,
                .regions = controller->region_count,
                .most_strain = parameter_named(scratch, "braced.strain", 0).high,
                .most_long_loop = proven ? parameter_named(scratch, "long_loop", 0).high : USUAL_LONG_LOOP,
                .most_correction = parameter_named(scratch, "correction", 0).high,
                .rough = round.gains == GAINS_REFINED,
                .trials = trials_for(scratch, executor, model, recipe, controller, round.trials,
                                     (UINT64_C(4) << 32) + (uint64_t)index)};
    for (int r = 0; r < tuner->regions; r++)
        tuner->limbs[r] = region_limb(model, &controller->regions[r]);
    Tuning tuning = controller->tuning;
    if (round.gains == GAINS_SEARCHED)
        tuning =
            refine(tuner, search_gains(scratch, tuner, tuning, search_episodes(&round)), 1.5, round.trials);
    controller->tuning = refine(tuner, tuning, tuner->rough ? 1.3 : 1.25, round.trials);
    scope_destroy(scratch);
}

static double worst_effector(const Trials *trials, const Limbs *limbs, int effectors, int move) {
    double worst = 0;
    for (int e = 0; e < effectors; e++) {
        double error = trials_move(trials, 0, move, e).held * radians_for(limbs, e);
        worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
    return worst;
}

void find_focus(const Executor *executor, const Model *model, const Recipe *recipe, int index,
                const Controller *controller, Focus *focus) {
    Scope *scratch = scope_child(executor->scope);
    Trials *trials = trials_for(scratch, executor, model, recipe, controller, FOCUS_EPISODES,
                                (UINT64_C(5) << 32) + (uint64_t)index);
    Protocol protocol = {.tuning = controller->tuning, .tone = RESTING_TONE, .seconds = SHORT_MOVE_TIME};
    protocol.tuning.correction = 0;
    trials_run(trials, &protocol, 1, FOCUS_EPISODES);
    double errors[FOCUS_EPISODES * EPISODE];
    for (int move = 0; move < COUNT(errors); move++)
        errors[move] = worst_effector(trials, model->limbs, model->body->effector_names.count, move);
    int dimensions = trials->moves->dimensions;
    for (focus->count = 0; focus->count < FOCUS_POSTURES; focus->count++) {
        int worst = 0;
        for (int move = 0; move < COUNT(errors); move++)
            worst = errors[move] > errors[worst] ? move : worst;
        errors[worst] = -1;
        memcpy(&focus->numbers[focus->count * dimensions], &trials->moves->numbers[worst * dimensions],
               sizeof(double) * (size_t)dimensions);
    }
    scope_destroy(scratch);
}

double tuning_work(const Model *model, const Recipe *recipe, int index) {
    Round round = recipe_round(recipe, model, index);
    double sweep = 3 * round.trials * MOVE_TIME * (SETTINGS - CORRECTION);
    double search = round.gains == GAINS_KEPT ? 0
                    : round.gains == GAINS_REFINED
                        ? sweep + 3 * round.trials * SHORT_MOVE_TIME * CORRECTION
                        : 2 * sweep + POPULATION * GENERATIONS * search_episodes(&round) * SHORT_MOVE_TIME;
    return EPISODE * (search + (index + 1 < recipe_rounds(recipe, model)) * FOCUS_EPISODES * SHORT_MOVE_TIME);
}
