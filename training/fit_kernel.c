#include "training/fit.h"

void KERNEL(apply_tanh)(float *values, int count) {
    for (int b = 0; b < count / LANES; b++)
        BLOCK(values, b) = lanes_tanh(BLOCK(values, b));
}

void KERNEL(apply_tanh_slope)(float *errors, const float *values, int count) {
    for (int b = 0; b < count / LANES; b++)
        BLOCK(errors, b) *= 1.0f - BLOCK(values, b) * BLOCK(values, b);
}

// How much more a task error counts than one typical muscle's activation error of the same effect.
static const float TASK_WEIGHT = 3;

static void prefetch(const Fit *fit, int sample, int blocks) {
    const Samples *samples = fit->samples;
    for (int i = 0; i < blocks * LANES; i += 2 * LANES) {
        __builtin_prefetch(&samples->targets[fit->kind][fit_offset(fit, sample, 1)] + i);
        if (fit->kind == NET_MOVEMENT)
            __builtin_prefetch(&samples->blends[fit_offset(fit, sample, 1)] + i);
        for (int t = 0; t < TASK_ROWS; t++)
            __builtin_prefetch(&samples->gains[fit_offset(fit, sample, TASK_ROWS)] + t * samples->width + i);
    }
}

// An output past a bound that its target lies on is no error, because outputs are clipped in use.
void KERNEL(find_errors)(Fit *fit, const int *batch, int count) {
    const Samples *samples = fit->samples;
    int last = fit->net->layer_count, blocks = lane_blocks(fit->region->muscle_count),
        stride = samples->width / LANES;
    for (int row = 0; row < count; row++) {
        prefetch(fit, batch[min_int(row + 2, count - 1)], blocks);
        const Lanes *targets = (const Lanes *)&samples->targets[fit->kind][fit_offset(fit, batch[row], 1)];
        const Lanes *blends = (const Lanes *)&samples->blends[fit_offset(fit, batch[row], 1)];
        const Lanes *gains = (const Lanes *)&samples->gains[fit_offset(fit, batch[row], TASK_ROWS)];
        Lanes *errors = &BLOCK(fit->errors[last], row * blocks), squares = {0};
        for (int b = 0; b < blocks; b++) {
            Lanes total = targets[b];
            if (fit->kind == NET_MOVEMENT)
                total += blends[b];
            Lanes error = BLOCK(fit->values[last], row * blocks + b) - targets[b];
            IntLanes clipped = ((total < 0.0101f) & (error < 0.0f)) | ((total > 0.9999f) & (error > 0.0f));
            errors[b] = lanes_select(clipped, lanes_all(0), error);
            squares += errors[b] * errors[b];
        }
        fit->sums.activation += lanes_sum(squares);
        for (int t = 0; t < TASK_ROWS; t++) {
            Lanes sum = {0};
            for (int b = 0; b < blocks; b++)
                sum += gains[t * stride + b] * errors[b];
            fit->task_errors[t] = fit->task_scale * lanes_sum(sum);
            fit->sums.task += square(fit->task_errors[t]);
        }
        for (int b = 0; b < blocks; b++) {
            Lanes pull = {0};
            for (int t = 0; t < TASK_ROWS; t++)
                pull += gains[t * stride + b] * fit->task_errors[t];
            errors[b] += lanes_select(errors[b] != 0.0f, TASK_WEIGHT * fit->task_scale * pull, lanes_all(0));
        }
    }
}
