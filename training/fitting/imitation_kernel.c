#include "training/fitting/imitation.h"

// The weight of the torques' errors beside the activations'; and the loss beyond which a sample counts less.
static const float TORQUE_LOSS = 0.06f, LENIENCY = 0.02f;

// An output past a bound that its answer lies on is no error, because outputs are clipped in use.
void KERNEL(imitation_loss)(const Solutions *solutions, int sample, const float *outputs, float *errors,
                            float *torques) {
    const float *rows = solution_rows(solutions, sample);
    int blocks = solutions->width / LANES;
    Lanes squares = {0};
    for (int b = 0; b < blocks; b++) {
        Lanes answer = BLOCK(rows, b), error = BLOCK(outputs, b) - answer;
        IntLanes clipped =
            ((answer <= BLOCK(solutions->least, b)) & (error < 0.0f)) | ((answer >= 1.0f) & (error > 0.0f));
        BLOCK(errors, b) = lanes_select(clipped, lanes_all(0), error);
        squares += BLOCK(errors, b) * BLOCK(errors, b);
    }
    float loss = lanes_sum(squares);
    for (int d = 0; d < solutions->torque_count; d++) {
        Lanes sum = {0};
        for (int b = 0; b < blocks; b++)
            sum += BLOCK(rows, (d + 1) * blocks + b) * BLOCK(errors, b);
        torques[d] = lanes_sum(sum);
        loss += TORQUE_LOSS * torques[d] * torques[d];
    }
    float weight = 1 / sqrtf(1 + loss / LENIENCY);
    for (int b = 0; b < blocks; b++) {
        Lanes pull = {0};
        for (int d = 0; d < solutions->torque_count; d++)
            pull += BLOCK(rows, (d + 1) * blocks + b) * (TORQUE_LOSS * torques[d]);
        BLOCK(errors, b) =
            weight * (BLOCK(errors, b) + lanes_select(BLOCK(errors, b) != 0.0f, pull, lanes_all(0)));
    }
}
