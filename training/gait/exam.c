#include "training/gait/exam.h"

const double EXAM_SPEEDS[EXAM_WALKS] = {0.5, 1, 1.3, 1.6};
static const double STANDING_TIME = 10, WALKING_TIME = 14, STEADY_FROM = 9; // s
enum { COURSE_TRIALS = EXAM_TURNS * TRIAL_KINDS, STANDING = COURSE_TRIALS + EXAM_WALKS, EXAM_TRIALS };

Exam exam_take(Coach *coach) {
    const Biped *biped = coach->controller.biped;
    Scope *scope = scope_child(coach->scope);
    GaitTrial *trials = NEW(scope, GaitTrial, EXAM_TRIALS);
    GaitOutcome *outcomes = NEW(scope, GaitOutcome, EXAM_TRIALS);
    for (int i = 0; i < COURSE_TRIALS; i++)
        trials[i] = course_trial(biped, i % TRIAL_KINDS, i / TRIAL_KINDS, EXAM_SEVERITY,
                                 random_stream(0, (uint64_t)i));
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
    }
    scope_destroy(scope);
    return exam;
}

bool exam_passed(const Exam *exam) {
    bool walks = false;
    for (int w = 0; w < EXAM_WALKS; w++)
        walks |= fabs(exam->walks[w].steady.velocity.x / EXAM_SPEEDS[w] - 1) < 0.1;
    return walks && exam->stands;
}

const char *exam_walk_text(Scope *scope, const Exam *exam, int walk) {
    const GaitFigures *steady = &exam->walks[walk].steady;
    return exam->walks[walk].fell
               ? scope_format(scope, "%.2f m/s asked: it falls", EXAM_SPEEDS[walk])
               : scope_format(scope, "%.2f m/s asked: %.2f m/s, %.0f steps a minute, %.1f J/kg/m",
                              EXAM_SPEEDS[walk], steady->velocity.x, steady->cadence,
                              exam->walks[walk].cost_of_transport);
}
