#include "training/session/state.h"

#include "training/trials/tuning.h"

int state_passes_before(const State *state, int round) {
    int passes = 0;
    for (int r = 0; r < round; r++)
        passes += recipe_round(state->recipe, state->model, r).passes;
    return passes;
}

bool state_has_settled(const State *state) {
    double scores[MOST_ROUNDS];
    for (int r = 0; r < state->round; r++)
        scores[r] = state->milestones[r].score;
    return !state->recipe->rounds && state->round < state->rounds &&
           scores_have_settled(scores, state->round, PATIENCE);
}

State *state_create(Scope *scope, const Model *model, const Recipe *recipe, Controller *controller) {
    State *state = NEW(scope, State, 1);
    *state = (State){.scope = scope,
                     .model = model,
                     .recipe = recipe,
                     .rounds = recipe_rounds(recipe, model),
                     .best_round = -1,
                     .controller = controller,
                     .samples = samples_create(scope, model, controller, recipe->samples,
                                               min_int(recipe->samples / 4, MOST_TEST_SAMPLES)),
                     .focus.numbers = NEW(scope, double, FOCUS_POSTURES *explorer_dimensions(model->limbs)),
                     .evaluation = scope_alloc(scope, 1, evaluation_size(model))};
    state->passes = state_passes_before(state, state->rounds);
    state->curves = NEW(scope, HeldOut, controller->region_count * NET_KINDS * state->passes * POINTS_A_PASS);
    state->milestones = NEW(scope, Milestone, state->rounds);
    return state;
}

void state_start_fits(State *state) {
    Scope *scope = scope_child(state->scope);
    Controller *controller = state->controller;
    int round = min_int(state->round, state->rounds - 1);
    state->fit_count = controller->region_count * NET_KINDS;
    for (int f = 0; f < state->fit_count; f++) {
        int region = f % controller->region_count, kind = f / controller->region_count;
        Fit *fit = state->fits[f] = fit_create(
            scope, state->samples, state->recipe, recipe_round(state->recipe, state->model, round), region,
            kind, random_stream(state->recipe->seed, 100 * ((uint64_t)round + 1) + (uint64_t)f));
        fit->curve = state_curve(state, f) + state_passes_before(state, round) * POINTS_A_PASS;
        controller->regions[region].nets[kind] = fit->net;
    }
    scope_destroy(state->fits_scope);
    state->fits_scope = scope;
}

void state_take_best(State *state, Scope *scope, Controller *controller, int round) {
    scope_destroy(state->best_scope);
    state->best_scope = scope;
    state->best = controller;
    state->best_round = round;
}
