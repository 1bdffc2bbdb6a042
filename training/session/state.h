// Where a training has got to. With the body and the recipe, it settles all that follows.
#pragma once

#include "training/trials/evaluation.h"

// A training stops after so many rounds that do not pay.
enum { PATIENCE = 2 };

// How a round ended.
typedef struct {
    double seconds; // of training so far, by the wall clock
    double score;
    double errors[MOST_EFFECTORS][TESTS]; // mean held errors
} Milestone;

typedef struct {
    Scope *scope;
    const Model *model;
    const Recipe *recipe;
    int rounds, passes;  // in all
    int32_t round, pass; // a pass past the round's last stands for its trials
    int32_t best_round;  // or -1
    double seconds;      // in all, by the wall clock
    double work_seconds[WORK_KINDS];
    Controller *controller; // its nets are the fits'
    Samples *samples;
    Focus focus;
    HeldOut *curves;       // POINTS_A_PASS for each pass, for each fit
    Milestone *milestones; // [rounds]
    // The fits are a region's and a kind's. There are none until the first samples give the regions their
    // inputs.
    Scope *fits_scope;
    Fit *fits[MOST_LIMBS * NET_KINDS];
    int fit_count;
    Scope *best_scope;
    Controller *best;
    Evaluation *evaluation; // of the best
} State;

State *state_create(Scope *scope, const Model *model, const Recipe *recipe, Controller *controller);
// Whether the rounds have stopped paying. A number of rounds that the user gave is always run.
bool state_has_settled(const State *state);
static inline bool state_is_finished(const State *state) {
    return state->round == state->rounds || state_has_settled(state);
}
// How many passes come before this round.
int state_passes_before(const State *state, int round);
// Makes the present round's fits, which go on from the last ones.
void state_start_fits(State *state);
// Makes `controller`, which lives in `scope`, the best.
void state_take_best(State *state, Scope *scope, Controller *controller, int round);

static inline HeldOut *state_curve(const State *state, int fit) {
    return &state->curves[fit * state->passes * POINTS_A_PASS];
}
