#include "training/fitting/fit.h"

#include "training/fitting/fann.h"

#include <string.h>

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

Fit *fit_create(Scope *scope, const Samples *samples, const Recipe *recipe, Round round, int region,
                NetKind kind, Random random) {
    const Region *part = &samples->controller->regions[region];
    int sizes[MOST_NET_LAYERS + 1];
    Net *net = net_create(scope, sizes, recipe_net(recipe, &round, part, kind, sizes));
    Fit *fit = NEW(scope, Fit, 1);
    *fit = (Fit){samples, region, kind, net, round, .seed = random_bits(&random)};
    net_scatter_weights(net, random);
    if (part->nets[kind])
        inherit(net, part->nets[kind]);
    if (recipe->trainer != TRAINER_SOAP) {
        fit->fann = fann_trainer_create(scope, fit, recipe->trainer);
        return fit;
    }
    for (int layer = 0; layer < net->layer_count; layer++) {
        Soap soap = fit->soaps[layer] = soap_create(scope, net, layer, round.batch);
        fit->memory[layer] = (Span){soap.memory, sizeof(float) * (size_t)soap.memory_count};
    }
    return fit;
}

void fit_take_samples(Fit *fit) {
    const Samples *samples = fit->samples;
    int muscles = fit->net->sizes[fit->net->layer_count], width = lane_padded(muscles);
    double sum = 0;
    for (int s = samples->fitted; s < samples->kept_count; s++)
        for (int i = 0; i < samples->task_rows[fit->region] * width / LANES; i++) {
            Lanes gains = widen_gains(sample_answers(samples, s, fit->region) + NET_KINDS * width, i);
            sum += lanes_sum(gains * gains);
        }
    fit->task_scale = sum > 0 ? (float)sqrt((samples->kept_count - samples->fitted) * muscles / sum) : 0;
    if (fit->fann)
        fann_trainer_take_samples(fit);
}

Shard *shard_create(Scope *scope, Fit *const *fits, int count) {
    Net largest = {0};
    for (int f = 0; f < count; f++) {
        const Net *net = fits[f]->net;
        largest.layer_count = max_int(largest.layer_count, net->layer_count);
        for (int layer = 0; layer <= net->layer_count; layer++)
            largest.sizes[layer] = max_int(largest.sizes[layer], net->sizes[layer]);
    }
    Shard *shard = NEW(scope, Shard, 1);
    shard->pass = backprop_create(scope, &largest, SHARD_ROWS);
    shard->pass.net = NULL;
    return shard;
}

static void run_forward(const Fit *fit, Shard *shard, int rows) {
    const Net *net = shard->pass.net = fit->net;
    shard->pass.rows = rows;
    for (int row = 0; row < rows; row++)
        memcpy(&shard->pass.values[0][row * lane_padded(net->sizes[0])],
               sample_inputs(fit->samples, shard->samples[row], fit->region),
               sizeof(float) * (size_t)net->sizes[0]);
    backprop_forward(&shard->pass);
    PICK_KERNEL(find_errors)(fit, shard);
}

void fit_find_gradient(const Fit *fit, int index, Shard *shard, float *gradient) {
    Random random = random_stream(fit->seed, ((uint64_t)index << 32) + (uint64_t)fit->step);
    int rows = min_int(SHARD_ROWS, fit->round.batch - index * SHARD_ROWS);
    for (int row = 0; row < rows; row++)
        shard->samples[row] = random_below(&random, fit->samples->fitted);
    run_forward(fit, shard, rows);
    backprop_backward(&shard->pass, gradient);
}

static double share_left(const Fit *fit) {
    return 1 - (double)fit->step / max_int(1, fit->round.steps * fit->round.passes);
}

double fit_learning_rate(const Fit *fit) {
    return fit->round.learning_rate * pow(share_left(fit), 1.5);
}

float fit_task_weight(const Fit *fit) {
    return (float)(fit->round.task_weights[fit->kind] * pow(fit->round.first_task_share, share_left(fit)));
}

HeldOut fit_test(const Fit *fit, Shard *shard) {
    int count = fit->samples->kept_count - fit->samples->fitted;
    shard->sums = (HeldOut){0};
    for (int first = 0; first < count; first += SHARD_ROWS) {
        for (int row = 0; row < SHARD_ROWS; row++)
            shard->samples[row] = fit->samples->fitted + first + row;
        run_forward(fit, shard, min_int(SHARD_ROWS, count - first));
    }
    return (HeldOut){sqrt(shard->sums.activation / count / fit->net->sizes[fit->net->layer_count]),
                     sqrt(shard->sums.task / count)};
}

int fit_state(Fit *fit, Span spans[MOST_FIT_SPANS]) {
    spans[0] = (Span){&fit->step, sizeof fit->step};
    spans[1] = (Span){fit->net->weights, sizeof(float) * (size_t)fit->net->weight_count};
    spans[2] = (Span){fit->curve, sizeof(HeldOut) * POINTS_A_PASS * (size_t)fit->round.passes};
    int count = FIRST_MEMORY_SPAN;
    for (int i = 0; i < MOST_NET_LAYERS && fit->memory[i].size; i++)
        spans[count++] = fit->memory[i];
    return count;
}

double step_cost(const Recipe *recipe, int batch, const int *sizes, int layers) {
    double cost = 0;
    for (int layer = 0; layer < layers; layer++)
        cost += (double)sizes[layer] * sizes[layer + 1] *
                (recipe->trainer == TRAINER_SOAP ? 6 * batch + 6 * (sizes[layer] + sizes[layer + 1])
                                                 : 120.0 * recipe->samples);
    return cost;
}
