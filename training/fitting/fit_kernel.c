#include "training/fitting/fit.h"

// The least activation, and how near a bound counts as on it.
static const float FLOOR = 0.01f, NEAR = 1e-4f;
// Errors beyond this size count in proportion, and not squared.
static const float LENIENCY = 0.02f;

static void prefetch(const int16_t *answers, int count) {
    for (int i = 0; i < count; i += 32)
        __builtin_prefetch(answers + i);
}

// What the muscles get with a block's targets. The movement net adds to the other two.
static Lanes total_of(const Fit *fit, const int16_t *answers, int blocks, int b, float tone) {
    Lanes total = widen_activations(answers, (int)fit->kind * blocks + b);
    if (fit->kind == NET_MOVEMENT)
        total += (1 - tone) * widen_activations(answers, b) + tone * widen_activations(answers, blocks + b);
    return total;
}

// Outputs are clipped in use. So one that is past a bound moves nothing, and is no error if its target lies
// on that bound.
void KERNEL(find_errors)(const Fit *fit, Shard *shard) {
    int last = fit->net->layer_count, blocks = lane_blocks(fit->net->sizes[last]), count = shard->pass.rows,
        tasks = fit->samples->task_rows[fit->region];
    float importance = fit_task_weight(fit);
    for (int row = 0; row < count; row++) {
        prefetch(sample_answers(fit->samples, shard->samples[min_int(row + 2, count - 1)], fit->region),
                 (NET_KINDS + tasks) * blocks * LANES);
        const int16_t *answers = sample_answers(fit->samples, shard->samples[row], fit->region),
                      *gains = answers + NET_KINDS * blocks * LANES;
        float tone = fit->kind == NET_MOVEMENT ? samples_at(fit->samples, shard->samples[row])->tone : 0,
              pulls[MOST_TASK_ROWS];
        Lanes *errors = &BLOCK(shard->pass.errors[last], row * blocks), squares = {0};
        // The errors once clipped take the outputs' place.
        Lanes *clipped = &BLOCK(shard->pass.values[last], row * blocks);
        for (int b = 0; b < blocks; b++) {
            Lanes total = total_of(fit, answers, blocks, b, tone),
                  error = clipped[b] - widen_activations(answers, (int)fit->kind * blocks + b);
            clipped[b] = lanes_min(lanes_max(error, lanes_min(FLOOR - total, lanes_all(0))), 1.0f - total);
            errors[b] = lanes_select(lanes_abs(clipped[b]) < NEAR, clipped[b], error);
            squares += errors[b] * errors[b];
        }
        float activation = lanes_sum(squares), task = 0;
        for (int t = 0; t < tasks; t++) {
            Lanes sum = {0};
            for (int b = 0; b < blocks; b++)
                sum += widen_gains(gains, t * blocks + b) * clipped[b];
            pulls[t] = fit->task_scale * lanes_sum(sum);
            task += pulls[t] * pulls[t];
        }
        shard->sums.activation += activation;
        shard->sums.task += task;
        float weight = 1 / sqrtf(1 + (activation + importance * task) / (LENIENCY * LENIENCY)),
              task_weight = weight * importance * fit->task_scale;
        for (int b = 0; b < blocks; b++) {
            Lanes pull = {0};
            for (int t = 0; t < tasks; t++)
                pull += widen_gains(gains, t * blocks + b) * pulls[t];
            errors[b] =
                weight * errors[b] + lanes_select((errors[b] == clipped[b]) & (lanes_abs(clipped[b]) >= NEAR),
                                                  task_weight * pull, lanes_all(0));
        }
    }
}

void KERNEL(add_exactly)(double *restrict sums, const float *restrict values, int count) {
    const double shift = 0x1.8p26; // leaves multiples of 2^-26
    for (int b = 0; b < count; b += LANES)
        for (int i = 0; i < LANES; i++)
            sums[b + i] += (values[b + i] + shift) - shift;
}
