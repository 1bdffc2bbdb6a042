#include "training/fitting/fit.h"

#include "training/fitting/fann.h"

#include <string.h>

enum { WARM_UP_STEPS = 300 };

// New units start with no say in the outputs, so the wider net answers as the old one did.
static void inherit(Net *net, const Net *old) {
    for (int layer = 0; layer < net->layer_count; layer++) {
        int stride = lane_padded(net->sizes[layer + 1]), old_stride = lane_padded(old->sizes[layer + 1]);
        for (int i = 0; i <= net->sizes[layer]; i++) {
            int from = i == net->sizes[layer] ? old->sizes[layer] : i < old->sizes[layer] ? i : -1;
            for (int j = 0; j < old->sizes[layer + 1]; j++)
                net->layers[layer][i * stride + j] = from < 0 ? 0 : old->layers[layer][from * old_stride + j];
        }
    }
}

Fit *fit_for_testing(Scope *scope, const Samples *samples, int region, NetKind kind, Net *net, int batch) {
    Fit *fit = NEW(scope, Fit, 1);
    *fit = (Fit){.samples = samples,
                 .region = region,
                 .kind = kind,
                 .net = net,
                 .round = {.batch = batch},
                 .batch = NEW(scope, int, batch),
                 .pass = backprop_create(scope, net, batch)};
    return fit;
}

Fit *fit_create(Scope *scope, const Samples *samples, const Recipe *recipe, Round round, int region,
                NetKind kind, Random random) {
    const Region *part = &samples->controller->regions[region];
    int sizes[MOST_NET_LAYERS + 1];
    Net *net = net_create(scope, sizes, recipe_net(recipe, &round, part, kind, sizes));
    Fit *fit = fit_for_testing(scope, samples, region, kind, net, round.batch);
    fit->round = round;
    fit->seed = random_bits(&random);
    net_scatter_weights(net, random);
    if (part->nets[kind])
        inherit(net, part->nets[kind]);
    if (recipe->trainer != TRAINER_MUON) {
        fit->fann = fann_trainer_create(scope, fit, recipe->trainer);
        return fit;
    }
    fit->gradient = NEW(scope, float, net->weight_count);
    fit->muon = muon_create(scope, net);
    fit->memory[0] = (Span){fit->muon.momentum, sizeof(float) * (size_t)net->weight_count};
    return fit;
}

void fit_take_samples(Fit *fit) {
    const Samples *samples = fit->samples;
    int muscles = fit->net->sizes[fit->net->layer_count], width = lane_padded(muscles);
    double sum = 0;
    for (int s = samples->fitted; s < samples->kept_count; s++)
        for (int i = 0; i < TASK_ROWS * width / LANES; i++) {
            Lanes gains = widen_gains(sample_answers(samples, s, fit->region) + NET_KINDS * width, i);
            sum += lanes_sum(gains * gains);
        }
    fit->task_scale = sum > 0 ? (float)sqrt((samples->kept_count - samples->fitted) * muscles / sum) : 0;
    if (fit->fann)
        fann_trainer_take_samples(fit);
}

static void run_forward(Fit *fit) {
    const Net *net = fit->net;
    for (int row = 0; row < fit->round.batch; row++)
        memcpy(&fit->pass.values[0][row * lane_padded(net->sizes[0])],
               sample_inputs(fit->samples, fit->batch[row], fit->region),
               sizeof(float) * (size_t)net->sizes[0]);
    backprop_forward(&fit->pass);
}

static void take_step(Fit *fit) {
    double rate =
        fit->round.learning_rate * pow(1 - (double)fit->step / (fit->round.steps * fit->round.passes), 1.5);
    if (fit->fann) {
        fann_trainer_epoch(fit, rate);
        return;
    }
    Random random = random_stream(fit->seed, (uint64_t)fit->step);
    for (int row = 0; row < fit->round.batch; row++)
        fit->batch[row] = random_below(&random, fit->samples->fitted);
    run_forward(fit);
    PICK_KERNEL(find_errors)(fit, fit->round.batch);
    backprop_backward(&fit->pass, fit->gradient);
    muon_step(&fit->muon, fit->net, fit->gradient,
              (float)(rate * fmin(1, (fit->step + 1.0) / WARM_UP_STEPS)));
}

static int64_t points_by(const Fit *fit) {
    return (int64_t)fit->step * POINTS_A_PASS / fit->round.steps;
}

void fit_step(Fit *fit) {
    int64_t point = points_by(fit);
    take_step(fit);
    fit->step++;
    while (point < points_by(fit))
        fit->curve[point++] = fit_test(fit);
}

HeldOut fit_test(Fit *fit) {
    int count = fit->samples->kept_count - fit->samples->fitted;
    fit->sums = (HeldOut){0};
    for (int first = 0; first < count; first += fit->round.batch) {
        for (int row = 0; row < fit->round.batch; row++)
            fit->batch[row] = fit->samples->fitted + min_int(first + row, count - 1);
        run_forward(fit);
        PICK_KERNEL(find_errors)(fit, min_int(fit->round.batch, count - first));
    }
    return (HeldOut){sqrt(fit->sums.activation / count / fit->net->sizes[fit->net->layer_count]),
                     sqrt(fit->sums.task / count)};
}

int fit_state(Fit *fit, Span spans[MOST_FIT_SPANS]) {
    spans[0] = (Span){&fit->step, sizeof fit->step};
    spans[1] = (Span){fit->net->weights, sizeof(float) * (size_t)fit->net->weight_count};
    spans[2] = (Span){fit->curve, sizeof(HeldOut) * POINTS_A_PASS * (size_t)fit->round.passes};
    spans[3] = fit->memory[0];
    spans[4] = fit->memory[1];
    return MOST_FIT_SPANS - !fit->memory[1].size;
}

double step_cost(const Recipe *recipe, int batch, const int *sizes, int layers) {
    double cost = 0;
    for (int layer = 0; layer < layers; layer++) {
        double side = min_int(sizes[layer], sizes[layer + 1]),
               weights = (double)sizes[layer] * sizes[layer + 1];
        cost += recipe->trainer == TRAINER_MUON ? weights * (6 * batch + 20 * side) + 10 * side * side * side
                                                : 120 * weights * recipe->samples;
    }
    return cost;
}
