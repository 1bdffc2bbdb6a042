// Fits a net to static optimisation's answers, by its errors in the activations and in the torques that those
// give.
#pragma once

#include "base/random.h"
#include "control/voluntary/net.h"

// A sample's answer is padded rows over the muscles: the activations, and then each weighted torque for a
// unit of each.
typedef struct {
    int count, torque_count;
    int input_size, width; // padded
    float *inputs, *answers;
    float *least; // [width]: activations
} Solutions;

// All zero.
Solutions solutions_create(Scope *scope, int input_count, int muscle_count, int torque_count, int count);

static inline float *solution_inputs(const Solutions *solutions, int sample) {
    return &solutions->inputs[(size_t)sample * (size_t)solutions->input_size];
}
static inline float *solution_rows(const Solutions *solutions, int sample) {
    return &solutions->answers[(size_t)sample * (size_t)((solutions->torque_count + 1) * solutions->width)];
}

typedef struct {
    int steps;
    double first_rate, last_rate; // of learning
} Schedule;

// One of so many passes, over which the rate falls from `rate` to 0.
Schedule schedule_of_pass(int steps, double rate, int pass, int passes);
// Goes on from the net's weights.
void imitate(Scope *scope, Net *net, const Solutions *solutions, Schedule schedule, Random *random);
// Sets each weighted torque's mean squared error.
void imitation_errors(Scope *scope, Net *net, const Solutions *solutions, double *squares);

// Sets the loss's slopes by the outputs, and `torques` to each weighted torque's error.
DECLARE_KERNEL(imitation_loss, const Solutions *solutions, int sample, const float *outputs, float *errors,
               float *torques);
