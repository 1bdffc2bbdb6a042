#include "training/fitting/fit.h"

static void prefetch(const int16_t *answers, int width) {
    for (int i = 0; i < ANSWER_ROWS * width; i += 32)
        __builtin_prefetch(answers + i);
}

// An output past a bound that its target lies on is no error, because outputs are clipped in use.
static Lanes clipped_error(const Fit *fit, const int16_t *answers, int blocks, int b, float tone,
                           Lanes output) {
    Lanes target = widen_activations(answers, (int)fit->kind * blocks + b), total = target;
    if (fit->kind == NET_MOVEMENT)
        total += (1 - tone) * widen_activations(answers, b) + tone * widen_activations(answers, blocks + b);
    Lanes error = output - target;
    return lanes_select(((total < 0.0101f) & (error < 0.0f)) | ((total > 0.9999f) & (error > 0.0f)),
                        lanes_all(0), error);
}

void KERNEL(find_errors)(Fit *fit, int count) {
    int last = fit->net->layer_count, blocks = lane_blocks(fit->net->sizes[last]);
    for (int row = 0; row < count; row++) {
        prefetch(sample_answers(fit->samples, fit->batch[min_int(row + 2, count - 1)], fit->region),
                 blocks * LANES);
        const int16_t *answers = sample_answers(fit->samples, fit->batch[row], fit->region),
                      *gains = answers + NET_KINDS * blocks * LANES;
        float tone = fit->kind == NET_MOVEMENT ? samples_at(fit->samples, fit->batch[row])->tone : 0,
              pulls[TASK_ROWS];
        Lanes *errors = &BLOCK(fit->pass.errors[last], row * blocks), squares = {0};
        for (int b = 0; b < blocks; b++) {
            errors[b] =
                clipped_error(fit, answers, blocks, b, tone, BLOCK(fit->pass.values[last], row * blocks + b));
            squares += errors[b] * errors[b];
        }
        float loss = lanes_sum(squares);
        fit->sums.activation += loss;
        for (int t = 0; t < TASK_ROWS; t++) {
            Lanes sum = {0};
            for (int b = 0; b < blocks; b++)
                sum += widen_gains(gains, t * blocks + b) * errors[b];
            float error = fit->task_scale * lanes_sum(sum);
            fit->sums.task += square(error);
            loss += fit->round.task_weight * error * error;
            pulls[t] = fit->round.task_weight * fit->task_scale * error;
        }
        float weight =
            fit->round.leniency > 0 ? 1 / sqrtf(1 + loss / (fit->round.leniency * fit->round.leniency)) : 1;
        for (int b = 0; b < blocks; b++) {
            Lanes pull = {0};
            for (int t = 0; t < TASK_ROWS; t++)
                pull += widen_gains(gains, t * blocks + b) * pulls[t];
            errors[b] = weight * (errors[b] + lanes_select(errors[b] != 0.0f, pull, lanes_all(0)));
        }
    }
}
