#include "training/fitting/backprop.h"

void KERNEL(apply_tanh)(float *values, int count) {
    for (int b = 0; b < count / LANES; b++)
        BLOCK(values, b) = lanes_tanh(BLOCK(values, b));
}

void KERNEL(apply_tanh_slope)(float *errors, const float *values, int count) {
    for (int b = 0; b < count / LANES; b++)
        BLOCK(errors, b) *= 1.0f - BLOCK(values, b) * BLOCK(values, b);
}
