#include "training/fitting/imitation.h"

#include "base/vec.h"
#include "training/fitting/backprop.h"
#include "training/fitting/soap.h"

#include <string.h>

enum { BATCH = 256 };

Solutions solutions_create(Scope *scope, int input_count, int muscle_count, int torque_count, int count) {
    size_t inputs = (size_t)lane_padded(input_count), width = (size_t)lane_padded(muscle_count);
    return (Solutions){count,
                       torque_count,
                       (int)inputs,
                       (int)width,
                       NEW(scope, float, (size_t)count *inputs),
                       NEW(scope, float, (size_t)count *(size_t)(torque_count + 1) * width),
                       NEW(scope, float, width)};
}

Schedule schedule_of_pass(int steps, double rate, int pass, int passes) {
    return (Schedule){steps, rate * pow(1 - (double)pass / passes, 1.5),
                      rate * pow(1 - (pass + 1.0) / passes, 1.5)};
}

// `batch` has a sample for each of the pass's rows, and `torques` takes a row of errors for each.
static void run_batch(const Backprop *pass, const Solutions *solutions, const int *batch, float *torques) {
    int last = pass->net->layer_count;
    for (int row = 0; row < pass->rows; row++)
        memcpy(&pass->values[0][row * solutions->input_size], solution_inputs(solutions, batch[row]),
               sizeof(float) * (size_t)solutions->input_size);
    backprop_forward(pass);
    for (int row = 0; row < pass->rows; row++)
        PICK_KERNEL(imitation_loss)
    (solutions, batch[row], &pass->values[last][row * solutions->width],
     &pass->errors[last][row * solutions->width], &torques[row * solutions->torque_count]);
}

void imitate(Scope *holder, Net *net, const Solutions *solutions, Schedule schedule, Random *random) {
    Scope *scope = scope_child(holder);
    Backprop pass = backprop_create(scope, net, BATCH);
    float *gradient = NEW(scope, float, net->weight_count),
          *torques = NEW(scope, float, BATCH * solutions->torque_count);
    Soap soaps[MOST_NET_LAYERS];
    int batch[BATCH];
    for (int layer = 0; layer < net->layer_count; layer++)
        soaps[layer] = soap_create(scope, net, layer, BATCH);
    for (int step = 0; step < schedule.steps; step++) {
        for (int row = 0; row < BATCH; row++)
            batch[row] = random_below(random, solutions->count);
        run_batch(&pass, solutions, batch, torques);
        backprop_backward(&pass, gradient);
        for (int layer = 0; layer < net->layer_count; layer++)
            soap_step(&soaps[layer], gradient + (soaps[layer].weights - net->weights), step,
                      lerp(schedule.first_rate, schedule.last_rate, (double)step / schedule.steps));
    }
    scope_destroy(scope);
}

void imitation_errors(Scope *holder, Net *net, const Solutions *solutions, double *squares) {
    Scope *scope = scope_child(holder);
    Backprop pass = backprop_create(scope, net, 1);
    float *torques = NEW(scope, float, solutions->torque_count);
    memset(squares, 0, sizeof(double) * (size_t)solutions->torque_count);
    for (int sample = 0; sample < solutions->count; sample++) {
        run_batch(&pass, solutions, &sample, torques);
        for (int i = 0; i < solutions->torque_count; i++)
            squares[i] += square(torques[i]) / solutions->count;
    }
    scope_destroy(scope);
}
