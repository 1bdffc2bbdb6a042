#include "control/voluntary/controller.h"

const char *const NET_NAMES[] = {"pose", "tone", "movement", NULL};

// The factors of the stored gains, without prediction and with it. Prediction lets the long-latency reflex
// damp the limbs, and the correction go faster; the stretch reflex then needs less of its rate gain, which
// shakes light bones. At a longer delay than gains were found for, they fall with the delay plus `slack`.
static const struct {
    double rate, long_loop, correction;
    double slack; // s
} FACTORS[] = {{0.7, 0, 1, 0.02}, {0.15, 5.5, 3, 0.2}};

// A late strain gain k acts as a damping of -k × delay, so a stand-in neck's rate gain is at least this many
// times that.
static const double DAMPING_MARGIN = 1.3;

Tuning tuning_for_stand_in_neck(Tuning tuning) {
    tuning.scaling = 0;
    for (int i = 0; i < 2 * MOST_LIMBS; i++) {
        ReflexGains *gains = &(i % 2 ? tuning.braced : tuning.relaxed)[i / 2];
        gains->rate = fmax(gains->rate, DAMPING_MARGIN * tuning.delay * gains->strain);
    }
    return tuning;
}

// Full tone multiplies the long loop's gain by up to this, as far as it does the usual one. A limb would ring
// above that.
static const double BRACED_LONG_LOOP = 2.6;

double tuning_braced_long_loop(const Tuning *tuning) {
    return tuning->braced_long_loop > 0
               ? tuning->braced_long_loop
               : fmax(tuning->long_loop, BRACED_LONG_LOOP * fmin(tuning->long_loop, USUAL_LONG_LOOP));
}

Tuning tuning_in_use(const Tuning *stored, double delay, bool predicts, bool reflexes) {
    Tuning tuning = *stored;
    double scale = fmin(1, (stored->delay + FACTORS[predicts].slack) / (delay + FACTORS[predicts].slack));
    tuning.correction *= scale * FACTORS[predicts].correction;
    scale *= reflexes;
    tuning.long_loop *= scale * FACTORS[predicts].long_loop;
    tuning.braced_long_loop = tuning_braced_long_loop(stored) * scale * FACTORS[predicts].long_loop;
    for (int i = 0; i < 2 * MOST_LIMBS; i++) {
        ReflexGains *gains = &(i % 2 ? tuning.braced : tuning.relaxed)[i / 2];
        gains->strain *= scale;
        gains->rate *= scale * FACTORS[predicts].rate;
    }
    return tuning;
}

void region_inputs(const Region *region, int dof_count, const Motion *motion, const double *held, double tone,
                   float *inputs) {
    int count = region->input_count;
    float *rates = &inputs[count + region->load_count];
    for (int i = 0; i < region->load_count; i++)
        inputs[count + i] = (float)(held[region->loads[i]] * LOAD_SCALE);
    for (int i = 0; i < count; i++) {
        const double *row = &region->basis[i * dof_count];
        double position = 0, speed = 0, acceleration = 0;
        for (int d = 0; d < dof_count; d++) {
            position += row[d] * (motion->q[d] - region->mean[d]);
            speed += row[d] * motion->speed[d];
            acceleration += row[d] * motion->acceleration[d];
        }
        inputs[i] = (float)position;
        rates[i] = (float)(speed * SPEED_SCALE);
        rates[count + i] = (float)(acceleration * ACCELERATION_SCALE);
    }
    rates[2 * count] = (float)(2 * tone - 1);
}

Controller *controller_create(Scope *scope, const Model *model) {
    Controller *controller = NEW(scope, Controller, 1);
    controller->tuning = (Tuning){
        .delay = DEFAULT_DELAY, .lead = 0.014, .scaling = 5, .long_loop = USUAL_LONG_LOOP, .correction = 1.4};
    for (int r = 0; r < MOST_LIMBS; r++) {
        controller->tuning.relaxed[r] = (ReflexGains){0.8, 0.03};
        controller->tuning.braced[r] = (ReflexGains){0.6, 0.025};
    }
    controller->workspace = workspace_create(scope, model);
    return controller;
}

Controller *controller_untrained(Scope *scope, const Model *model) {
    Controller *controller = controller_create(scope, model);
    workspace_survey(scope, &controller->workspace, model);
    return controller;
}
