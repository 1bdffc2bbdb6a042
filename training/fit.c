#include "training/fit.h"

#include <cblas.h>
#include <string.h>

enum { HIDDEN_LAYERS = 2, WARM_UP_STEPS = 300 };
// A region with more inputs gets wider nets.
enum { FEW_INPUTS = 12 };
static const double PEAK_RATE = 4e-3, HELD_OUT_SHARE = 0.05;

static float find_task_scale(const Fit *fit) {
    int count = min_int(fit->samples->count, 500);
    double sum = 0;
    for (int s = 0; s < count; s++)
        for (int row = 0; row < TASK_ROWS; row++)
            for (int i = 0; i < fit->region->muscle_count; i++)
                sum += square(fit->samples->gains[fit_offset(fit, s, TASK_ROWS) +
                                                  (size_t)(row * fit->samples->width + i)]);
    return sum > 0 ? (float)sqrt(count * fit->region->muscle_count / sum) : 0;
}

static void scatter_weights(Net *net, Random random) {
    for (int layer = 0; layer < net->layer_count; layer++) {
        int inputs = net->sizes[layer], outputs = net->sizes[layer + 1];
        double bound = (layer + 1 == net->layer_count ? 0.1 : 1.5) / sqrt(inputs);
        for (int i = 0; i <= inputs; i++)
            for (int j = 0; j < outputs; j++)
                net->layers[layer][i * lane_padded(outputs) + j] =
                    (float)random_between(&random, -bound, bound);
    }
}

Fit *fit_create(const Training *training, const Samples *samples, Region *region, NetKind kind,
                uint64_t stream) {
    Scope *scope = training->scope;
    int width = kind == NET_MOVEMENT ? training->budget.movement_width : training->budget.width;
    if (region->input_count > FEW_INPUTS)
        width = lane_padded(width + width / 3);
    const int sizes[HIDDEN_LAYERS + 2] = {region_net_inputs(region, kind), width, width,
                                          region->muscle_count};
    Net *net = region->nets[kind] = net_create(scope, sizes, HIDDEN_LAYERS + 1);
    Random random = random_stream(training->seed, stream);
    Fit *fit = NEW(scope, Fit, 1);
    *fit = (Fit){.samples = samples,
                 .region = region,
                 .kind = kind,
                 .net = net,
                 .steps = training->budget.steps,
                 .fitted = (int)(samples->count * (1 - HELD_OUT_SHARE)),
                 .inputs = NEW(scope, float, (size_t)samples->count *(size_t)sizes[0]),
                 .gradient = NEW(scope, float, net->weight_count),
                 .muon = muon_create(scope, net),
                 .seed = random_bits(&random)};
    fit->task_scale = find_task_scale(fit);
    scatter_weights(net, random);
    for (int layer = 0; layer <= net->layer_count; layer++) {
        fit->values[layer] = NEW(scope, float, FIT_BATCH *lane_padded(sizes[layer]));
        fit->errors[layer] = NEW(scope, float, FIT_BATCH *lane_padded(sizes[layer]));
    }
    float *all = NEW(scope, float, region_net_inputs(region, NET_MOVEMENT));
    for (int s = 0; s < samples->count; s++) {
        Motion motion = sample_motion(samples, s);
        region_inputs(region, samples->dofs, &motion, &samples->held[s * samples->effectors],
                      samples->tones[s], all);
        memcpy(&fit->inputs[(size_t)s * (size_t)sizes[0]], all, sizeof(float) * (size_t)sizes[0]);
    }
    return fit;
}

static void run_forward(Fit *fit, const int *batch) {
    const Net *net = fit->net;
    for (int row = 0; row < FIT_BATCH; row++)
        memcpy(&fit->values[0][row * lane_padded(net->sizes[0])],
               &fit->inputs[(size_t)batch[row] * (size_t)net->sizes[0]],
               sizeof(float) * (size_t)net->sizes[0]);
    for (int layer = 0; layer < net->layer_count; layer++) {
        int in = net->sizes[layer], out = lane_padded(net->sizes[layer + 1]);
        float *values = fit->values[layer + 1];
        for (int row = 0; row < FIT_BATCH; row++)
            memcpy(&values[row * out], &net->layers[layer][in * out], sizeof(float) * (size_t)out);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, FIT_BATCH, out, in, 1, fit->values[layer],
                    lane_padded(in), net->layers[layer], out, 1, values, out);
        if (layer + 1 < net->layer_count)
            PICK_KERNEL(apply_tanh)(values, FIT_BATCH * out);
    }
}

static void run_backward(Fit *fit) {
    const Net *net = fit->net;
    for (int layer = net->layer_count - 1; layer >= 0; layer--) {
        int in = net->sizes[layer], in_stride = lane_padded(in), out = lane_padded(net->sizes[layer + 1]);
        const float *errors = fit->errors[layer + 1];
        float *gradient = fit->gradient + (net->layers[layer] - net->weights), *biases = gradient + in * out;
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, in, out, FIT_BATCH, 1, fit->values[layer],
                    in_stride, errors, out, 0, gradient, out);
        memset(biases, 0, sizeof(float) * (size_t)out);
        for (int row = 0; row < FIT_BATCH; row++)
            for (int j = 0; j < out; j++)
                biases[j] += errors[row * out + j];
        if (!layer)
            break;
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, FIT_BATCH, in, out, 1, errors, out,
                    net->layers[layer], out, 0, fit->errors[layer], in_stride);
        PICK_KERNEL(apply_tanh_slope)(fit->errors[layer], fit->values[layer], FIT_BATCH * in_stride);
    }
}

void fit_advance(Fit *fit, int until) {
    for (int step = fit->step; step < until && step < fit->steps; fit->step = ++step) {
        int batch[FIT_BATCH];
        Random random = random_stream(fit->seed, (uint64_t)step);
        for (int row = 0; row < FIT_BATCH; row++)
            batch[row] = random_below(&random, fit->fitted);
        run_forward(fit, batch);
        PICK_KERNEL(find_errors)(fit, batch, FIT_BATCH);
        run_backward(fit);
        double rate =
            PEAK_RATE * fmin(1, (step + 1.0) / WARM_UP_STEPS) * pow(1 - (double)step / fit->steps, 1.5);
        muon_step(&fit->muon, fit->net, fit->gradient, (float)rate);
    }
}

HeldOut fit_test(Fit *fit) {
    int count = fit->samples->count - fit->fitted;
    fit->sums = (HeldOut){0};
    for (int first = 0; first < count; first += FIT_BATCH) {
        int batch[FIT_BATCH];
        for (int row = 0; row < FIT_BATCH; row++)
            batch[row] = fit->fitted + min_int(first + row, count - 1);
        run_forward(fit, batch);
        PICK_KERNEL(find_errors)(fit, batch, min_int(FIT_BATCH, count - first));
    }
    return (HeldOut){sqrt(fit->sums.activation / count / fit->region->muscle_count),
                     sqrt(fit->sums.task / count)};
}
