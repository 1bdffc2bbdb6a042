#include "training/gait/exam.h"

const double EXAM_SPEEDS[EXAM_WALKS] = {0.5, 1, 1.3, 1.6};
static const double STANDING_TIME = 10, WALKING_TIME = 14, STEADY_FROM = 9; // s
enum { COURSE_TRIALS = EXAM_TURNS * TRIAL_KINDS, STANDING = COURSE_TRIALS + EXAM_WALKS, EXAM_TRIALS };

static const double COURSE_SEVERITY = 0.7;
// Each kind of shove comes at so many severities, evenly spread up to the highest.
enum { RUNGS = 40, LADDER_TRIALS = SHOVE_KINDS * RUNGS };
static const double HIGHEST_SEVERITY = 2;
static const double TOPPLING_COST = 20; // if every one of them topples it
static const double TRANSPORT_COST = 2,
                    DEAREST = 10; // for each J/kg/m of the walks' mean; and what a fall counts as

// Near the limit, chance decides a fall. The number that are survived finds the middle of that band.
static void climb_ladder(Coach *coach, Scope *scope, Exam *exam) {
    const Biped *biped = coach->controller.biped;
    GaitTrial *trials = NEW(scope, GaitTrial, LADDER_TRIALS);
    GaitOutcome *outcomes = NEW(scope, GaitOutcome, LADDER_TRIALS);
    Shoves rung = usual_shoves(biped, HIGHEST_SEVERITY / RUNGS);
    for (int i = 0; i < LADDER_TRIALS; i++)
        trials[i] = shove_trial(biped, i / RUNGS, (i % RUNGS + 0.5) * rung.impulses[i / RUNGS],
                                random_stream(1, (uint64_t)i));
    coach_play(coach, trials, LADDER_TRIALS, outcomes);
    for (int i = 0; i < LADDER_TRIALS; i++) {
        if (isfinite(outcomes[i].fell_at))
            exam->score += TOPPLING_COST / LADDER_TRIALS;
        else
            exam->withstood.impulses[i / RUNGS] += rung.impulses[i / RUNGS];
    }
}

Exam exam_take(Coach *coach) {
    const Biped *biped = coach->controller.biped;
    Scope *scope = scope_child(coach->scope);
    GaitTrial *trials = NEW(scope, GaitTrial, EXAM_TRIALS);
    GaitOutcome *outcomes = NEW(scope, GaitOutcome, EXAM_TRIALS);
    for (int i = 0; i < COURSE_TRIALS; i++)
        trials[i] = course_trial(biped, i % TRIAL_KINDS, i / TRIAL_KINDS,
                                 usual_shoves(biped, COURSE_SEVERITY), random_stream(0, (uint64_t)i));
    for (int w = 0; w < EXAM_WALKS; w++) {
        GaitTrial *trial = &trials[COURSE_TRIALS + w];
        *trial = trial_lasting(WALKING_TIME, (uint64_t)w);
        trial_order(trial, 0, (GaitGoal){.velocity.x = EXAM_SPEEDS[w]});
        trial->steady_from = STEADY_FROM;
        trial->steady_until = WALKING_TIME - 0.1;
    }
    trials[STANDING] = trial_lasting(STANDING_TIME, 0);
    coach_play(coach, trials, EXAM_TRIALS, outcomes);
    Exam exam = {.stands = outcomes[STANDING].stands && outcomes[STANDING].costs[COST_RESTLESS] == 0};
    for (int i = 0; i < EXAM_TRIALS; i++)
        exam.score += outcomes[i].cost / EXAM_TURNS;
    for (int i = 0; i < COURSE_TRIALS; i++)
        exam.falls[i % TRIAL_KINDS] += isfinite(outcomes[i].fell_at) != 0;
    for (int w = 0; w < EXAM_WALKS; w++) {
        const GaitOutcome *outcome = &outcomes[COURSE_TRIALS + w];
        exam.walks[w].fell = !outcome->steady.strides;
        exam.walks[w].steady = outcome->steady;
        exam.walks[w].cost_of_transport = cost_of_transport(biped, &outcome->steady, outcome->standing_power);
        exam.score += TRANSPORT_COST / EXAM_WALKS *
                      (exam.walks[w].fell ? DEAREST : fmin(exam.walks[w].cost_of_transport, DEAREST));
    }
    climb_ladder(coach, scope, &exam);
    scope_destroy(scope);
    return exam;
}

bool exam_passed(const Exam *exam) {
    bool walks = false;
    for (int w = 0; w < EXAM_WALKS; w++)
        walks |= fabs(exam->walks[w].steady.velocity.x / EXAM_SPEEDS[w] - 1) < 0.1;
    return walks && exam->stands;
}

const char *exam_shoves_text(Scope *scope, const Exam *exam, const Biped *biped) {
    const double *impulses = exam->withstood.impulses, scale = shove_scale(biped);
    return scope_format(
        scope,
        "It withstands shoves of about %.0f N·s in a walk; and standing, %.0f forward%s %.0f backward%s.",
        scale * impulses[SHOVE_WALKING], scale * impulses[SHOVE_FORWARD], biped->planar ? " and" : ",",
        scale * impulses[SHOVE_BACKWARD],
        biped->planar ? "" : scope_format(scope, " and %.0f sideways", scale * impulses[SHOVE_ASIDE]));
}

const char *exam_walk_text(Scope *scope, const Exam *exam, int walk) {
    const GaitFigures *steady = &exam->walks[walk].steady;
    return exam->walks[walk].fell
               ? scope_format(scope, "%.2f m/s asked: it falls", EXAM_SPEEDS[walk])
               : scope_format(scope, "%.2f m/s asked: %.2f m/s, %.0f steps a minute, %.1f J/kg/m",
                              EXAM_SPEEDS[walk], steady->velocity.x, steady->cadence,
                              exam->walks[walk].cost_of_transport);
}
