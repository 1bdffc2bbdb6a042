#include "training/session/pace.h"

#include "training/trials/calibration.h"
#include "training/trials/tuning.h"

static double fitting_work(const State *state, const Round *round) {
    double work = 0;
    for (int i = 0, sizes[MOST_NET_LAYERS + 1]; i < state->controller->region_count * NET_KINDS; i++) {
        int layers = recipe_net(state->recipe, round, &state->controller->regions[i / NET_KINDS],
                                i % NET_KINDS, sizes);
        work += round->steps * step_cost(state->recipe, round->batch, sizes, layers);
    }
    return work;
}

void pace_start_pass(Pace *pace, const State *state) {
    for (int kind = 0; kind < WORK_KINDS; kind++)
        pace->total[kind] = pace->done[kind] = 0;
    for (int r = 0; r < state->rounds; r++) {
        Round round = recipe_round(state->recipe, state->model, r);
        int passes = r < state->round ? round.passes : r == state->round ? state->pass : 0;
        const double each[] = {state->samples->count + state->samples->test_count,
                               fitting_work(state, &round),
                               tuning_work(state->model, state->recipe, r) +
                                   calibration_work(state->model, state->recipe, r) + evaluation_work()};
        for (int kind = 0; kind < WORK_KINDS; kind++) {
            pace->total[kind] += each[kind] * (kind == WORK_TRIALS ? 1 : round.passes);
            pace->done[kind] += each[kind] * (kind == WORK_TRIALS ? r < state->round : passes);
        }
    }
}

void pace_add(Pace *pace, WorkKind kind, double amount, double seconds) {
    pace->done[kind] += amount;
    pace->timed[kind] += seconds > 0 ? amount : 0;
    pace->seconds[kind] += seconds;
}

// Until a kind of work has been timed, its pace is guessed from the others' and the usual ratios.
double pace_forecast(const Pace *pace, const Model *model, double *seconds_left) {
    double muscles = model->musculature->muscle_count, guessed = 0, spent = 0, whole = 0;
    const double usual[] = {1e-5 * (muscles + 10), 2.5e-11,
                            2.5e-7 * (muscles + 10) / timestep_for(model->body)};
    for (int kind = 0; kind < WORK_KINDS; kind++) {
        guessed += usual[kind] * pace->timed[kind];
        spent += pace->seconds[kind];
    }
    *seconds_left = 0;
    for (int kind = 0; kind < WORK_KINDS; kind++) {
        double rate = pace->timed[kind] > 0 ? pace->seconds[kind] / pace->timed[kind]
                                            : usual[kind] * (guessed > 0 ? spent / guessed : 1);
        *seconds_left += rate * fmax(0, pace->total[kind] - pace->done[kind]);
        whole += rate * pace->total[kind];
    }
    return fmin(0.999, 1 - *seconds_left / whole);
}
