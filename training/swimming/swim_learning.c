#include "training/swimming/swim_learning.h"

#include "training/rollout/cmaes.h"
#include "training/rollout/snes.h"

#include <complex.h>

typedef struct {
    int generations, population;
    int episodes; // for each candidate
    SwimSpan span;
} Course;

static const Course TWITCHING = {300, 64, 1, {0, 3}}, BEATING = {40, 16, 1, {2.5, 5}},
                    TURNING = {40, 16, 2, {1, 4}}, STEERING = {25, 16, 16, {0, 25}};
// The generations that are kept as lessons, as shares of all.
static const double LESSON_SHARES[LESSONS] = {0, 0.06, 0.2, 1};
static const double TWITCH_SIZE = 0.35, TWITCH_RATE = 1;
// Beats have these multiples of the frequency of the one that it found.
static const double BEAT_RATIOS[BEATS] = {0.2, 0.4, 0.65, 1};
enum { FOUND_BEAT = BEATS - 1 };
// Speed counts times exp(-this · mean squared activation), so a weak body gains as much by moving as a strong
// one.
static const double EFFORT_COST = 2.7;
static const double WORST = 1e3;
static const double FIRST_STEERING[STEERING_CONSTANTS] = {0.06, 2, 0.1, 1, 0.08, 0.3, 1};

static int generations_of(const Course *course, double length) {
    return max_int(1, (int)lround(course->generations * length));
}

static double work_of(const Course *course, double length) {
    return generations_of(course, length) * lane_blocks(course->population * course->episodes) *
           course->span.seconds;
}

double swim_learning_work(double length) {
    return work_of(&TWITCHING, length) + BEATS * work_of(&BEATING, length) + 2 * work_of(&TURNING, length) +
           work_of(&STEERING, length);
}

static double seconds_of(const SwimLearner *learner, SwimSpan span) {
    return (span.seconds - span.settling) * learner->pool.time_scale;
}

static double twitch_cost(const SwimOutcome *outcome) {
    return outcome->diverged ? WORST : -outcome->travel.x * exp(-EFFORT_COST * outcome->effort);
}

// With a `size` of 0, they are the search's mean.
static void draw_twitches(const SwimLearner *learner, const Snes *snes, int candidate, double size,
                          Twitches *twitches) {
    twitches->interval = TWITCHING.span.seconds * learner->pool.time_scale / TWITCH_KNOTS;
    for (int i = 0; i < snes->dimension; i++)
        twitches->signals[i / TWITCH_KNOTS][i % TWITCH_KNOTS] =
            clamp(snes_value(snes, candidate, i, size), -1, 1);
}

void learn_twitches(SwimLearner *learner) {
    Scope *scope = learner->scope;
    int count = TWITCHING.population, generations = generations_of(&TWITCHING, learner->length);
    Snes snes = snes_create(scope, learner->pool.body->antagonist_count * TWITCH_KNOTS, count);
    Twitches *candidates = NEW(scope, Twitches, count);
    SwimTrial *trials = NEW(scope, SwimTrial, count);
    SwimOutcome *outcomes = NEW(scope, SwimOutcome, count);
    double *costs = NEW(scope, double, count);
    learner->twitch_speeds = NEW(scope, double, learner->twitch_generations = generations);
    for (int g = 0; g < generations; g++) {
        snes_ask(&snes, (Random){random_bits(&learner->random)});
        for (int k = 0; k < count; k++) {
            draw_twitches(learner, &snes, k, TWITCH_SIZE, &candidates[k]);
            trials[k].order = (SwimOrder){SWIM_TWITCHES, .twitches = &candidates[k]};
        }
        swim_trials_run(&learner->pool, trials, count, TWITCHING.span, outcomes);
        for (int k = 0; k < count; k++) {
            costs[k] = twitch_cost(&outcomes[k]);
            learner->twitch_speeds[g] += outcomes[k].travel.x / seconds_of(learner, TWITCHING.span) / count;
        }
        for (int i = 0; i < LESSONS; i++)
            if (g == lround(LESSON_SHARES[i] * (generations - 1))) {
                draw_twitches(learner, &snes, 0, i < LESSONS - 1 ? TWITCH_SIZE : 0, &learner->lessons[i]);
                learner->lessons[i].generation = g;
            }
        snes_tell(&snes, costs, TWITCH_SIZE, TWITCH_RATE);
    }
    learner->gait.lessons = learner->lessons;
}

// What a search varies, and how it judges that.
typedef struct {
    const Course *course;
    int dimension;
    int which; // beat or turn
    void (*vary)(SwimGait *gait, int which, int pairs, const double *offsets);
    SwimOrder (*order)(SwimLearner *learner, int which, int episode);
    double (*cost)(const SwimOutcome *outcome, int which);
} GaitSearch;

// By CMA-ES. All of a generation get the same orders.
static void search_gait(SwimLearner *learner, GaitSearch search) {
    Scope *scope = scope_child(learner->scope);
    const Course *course = search.course;
    int count = course->population * course->episodes, pairs = learner->pool.body->antagonist_count;
    Cmaes *cmaes = cmaes_create(scope, search.dimension, course->population, random_bits(&learner->random));
    SwimGait *candidates = NEW(scope, SwimGait, course->population);
    SwimTrial *trials = NEW(scope, SwimTrial, count);
    SwimOutcome *outcomes = NEW(scope, SwimOutcome, count);
    double *costs = NEW(scope, double, course->population);
    for (int g = 0; g < generations_of(course, learner->length); g++) {
        cmaes_ask(cmaes);
        for (int k = 0; k < course->population; k++) {
            candidates[k] = learner->gait;
            search.vary(&candidates[k], search.which, pairs, &cmaes->points[k * search.dimension]);
            costs[k] = 0;
        }
        for (int i = 0; i < count; i++) {
            int k = i % course->population;
            trials[i] =
                (SwimTrial){&candidates[k], k ? trials[i - 1].order
                                              : search.order(learner, search.which, i / course->population)};
        }
        swim_trials_run(&learner->pool, trials, count, course->span, outcomes);
        for (int i = 0; i < count; i++)
            costs[i % course->population] +=
                outcomes[i].diverged ? WORST : search.cost(&outcomes[i], search.which);
        cmaes_tell(cmaes, costs);
    }
    search.vary(&learner->gait, search.which, pairs, cmaes->mean);
    scope_destroy(scope);
}

// Only the beat that it found may change its frequency, which is the last offset.
static void vary_beat(SwimGait *gait, int which, int pairs, const double *offsets) {
    Beat *beat = &gait->beats[which];
    for (int p = 0; p < pairs; p++) {
        beat->cosines[p] = clamp(beat->cosines[p] + 0.15 * offsets[2 * p], -2, 2);
        beat->sines[p] = clamp(beat->sines[p] + 0.15 * offsets[2 * p + 1], -2, 2);
    }
    if (which == FOUND_BEAT)
        beat->frequency *= exp(0.3 * tanh(offsets[2 * pairs] / 3));
}

static SwimOrder order_beat(SwimLearner *learner, int which, int episode) {
    (void)learner, (void)episode;
    return (SwimOrder){SWIM_STROKE, .stroke = {.pace = which, .vigour = 1}};
}

// The first strokes set it off at an angle, so any straight way will do. A slower beat is to be a thriftier
// one.
static double beat_cost(const SwimOutcome *outcome, int which) {
    return -copysign(vec_length(outcome->travel), outcome->travel.x) *
           exp(-EFFORT_COST / sqrt(BEAT_RATIOS[which]) * outcome->effort - fabs(outcome->turned) / 2);
}

// The peak of the signals' summed spectra.
static Beat strongest_beat(const Twitches *twitches, int pairs) {
    enum { STEPS = 8 }; // between one harmonic of the whole span and the next
    Beat best = {0};
    double strongest = -1;
    for (int step = STEPS; step < STEPS * TWITCH_KNOTS / 2; step++) {
        Beat beat = {.frequency = step / (STEPS * TWITCH_KNOTS * twitches->interval)};
        double power = 0;
        for (int p = 0; p < pairs; p++) {
            for (int k = 0; k < TWITCH_KNOTS; k++) {
                double phase = 2 * M_PI * beat.frequency * twitches->interval * k;
                beat.cosines[p] += 2 * twitches->signals[p][k] * cos(phase) / TWITCH_KNOTS;
                beat.sines[p] += 2 * twitches->signals[p][k] * sin(phase) / TWITCH_KNOTS;
            }
            power += square(beat.cosines[p]) + square(beat.sines[p]);
        }
        best = power > strongest ? beat : best;
        strongest = fmax(strongest, power);
    }
    return best;
}

// Shifts a beat in time to match another, so that the two can be blended.
static void align_beat(Beat *beat, const Beat *other, int pairs) {
    double complex match = 0;
    for (int p = 0; p < pairs; p++)
        match += (other->cosines[p] + I * other->sines[p]) * (beat->cosines[p] - I * beat->sines[p]);
    for (int p = 0; p < pairs; p++) {
        double complex shifted = (beat->cosines[p] + I * beat->sines[p]) * cexp(I * carg(match));
        beat->cosines[p] = creal(shifted);
        beat->sines[p] = cimag(shifted);
    }
}

static void measure_beats(SwimLearner *learner) {
    SwimTrial trials[BEATS];
    SwimOutcome outcomes[BEATS];
    for (int b = 0; b < BEATS; b++)
        trials[b] = (SwimTrial){&learner->gait, order_beat(learner, b, 0)};
    swim_trials_run(&learner->pool, trials, BEATS, STEADY_SPAN, outcomes);
    for (int b = 0; b < BEATS; b++)
        learner->gait.beats[b].speed = vec_length(outcomes[b].travel) / seconds_of(learner, STEADY_SPAN);
}

void learn_beats(SwimLearner *learner) {
    SwimGait *gait = &learner->gait;
    int pairs = learner->pool.body->antagonist_count;
    for (int i = 0; i < STEERING_CONSTANTS; i++)
        gait->steering[i] = FIRST_STEERING[i];
    for (int b = 0; b < BEATS; b++)
        gait->beats[b] = strongest_beat(&learner->lessons[LESSONS - 1], pairs);
    learner->found_frequency = gait->beats->frequency;
    for (int b = FOUND_BEAT; b >= 0; b--) {
        int from = min_int(b + 1, FOUND_BEAT);
        gait->beats[b] = gait->beats[from];
        gait->beats[b].frequency *= BEAT_RATIOS[b] / BEAT_RATIOS[from];
        search_gait(learner, (GaitSearch){&BEATING, 2 * pairs + (b == FOUND_BEAT), b, vary_beat, order_beat,
                                          beat_cost});
        align_beat(&gait->beats[b], &gait->beats[from], pairs);
    }
    measure_beats(learner);
}

static void vary_turn(SwimGait *gait, int which, int pairs, const double *offsets) {
    for (int p = 0; p < pairs; p++) {
        gait->turns[which].bends[p] = tanh(0.25 * offsets[2 * p]);
        gait->turns[which].gains[p] = tanh(0.25 * offsets[2 * p + 1]);
    }
}

static SwimOrder order_turn(SwimLearner *learner, int which, int episode) {
    (void)learner;
    return (SwimOrder){SWIM_STROKE,
                       .stroke = {.pace = 0.5 + 2 * episode, .vigour = 1, .turn = which ? -1 : 1}};
}

// A quick turn that keeps its way on, and its depth.
static double turn_cost(const SwimOutcome *outcome, int which) {
    return (which ? 1 : -1) * outcome->turned * sqrt(outcome->path) + fabs(outcome->travel.y);
}

void learn_turns(SwimLearner *learner) {
    for (int side = 0; side < 2; side++)
        search_gait(learner, (GaitSearch){&TURNING, 2 * learner->pool.body->antagonist_count, side, vary_turn,
                                          order_turn, turn_cost});
}

static void vary_steering(SwimGait *gait, int which, int pairs, const double *offsets) {
    (void)which, (void)pairs;
    for (int i = 0; i < STEERING_CONSTANTS; i++)
        gait->steering[i] *= exp(1.5 * tanh(offsets[i] / 4));
}

static SwimOrder order_target(SwimLearner *learner, int which, int episode) {
    (void)which, (void)episode;
    return random_target(&learner->pool, &learner->gait, &learner->random);
}

// The way that it took counts too, so that it gains nothing by swimming faster than it was asked.
static double target_cost(const SwimOutcome *outcome, int which) {
    (void)which;
    return outcome->path / 2 +
           (outcome->reached > 0 ? outcome->reached : 2 * STEERING.span.seconds + outcome->nearest);
}

void learn_steering(SwimLearner *learner) {
    search_gait(learner,
                (GaitSearch){&STEERING, STEERING_CONSTANTS, 0, vary_steering, order_target, target_cost});
    measure_beats(learner);
}
