#include "training/fitting/soap.h"

static const float MEAN_DECAY = 0.9f, SQUARES_DECAY = 0.99f;
// Idle weights would otherwise decay into slow subnormal numbers.
static const float FAINTEST = 1e-12f;

void KERNEL(apply_adam)(float *gradient, float *mean, float *squares, int count) {
    for (int b = 0; b < count / LANES; b++) {
        Lanes slope = BLOCK(gradient, b), last = BLOCK(mean, b);
        BLOCK(mean, b) = lanes_select(lanes_abs(last) > FAINTEST, MEAN_DECAY * last, lanes_all(0)) +
                         (1 - MEAN_DECAY) * slope;
        BLOCK(squares, b) =
            SQUARES_DECAY * BLOCK(squares, b) + (1 - SQUARES_DECAY) * slope * slope + FAINTEST * FAINTEST;
        BLOCK(gradient, b) = BLOCK(mean, b) / lanes_sqrt(BLOCK(squares, b));
    }
}
