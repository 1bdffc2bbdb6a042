#include "training/fitting/backprop.h"

#include <cblas.h>
#include <string.h>

Backprop backprop_create(Scope *scope, Net *net, int rows) {
    Backprop pass = {.net = net, .rows = rows};
    for (int layer = 0; layer <= net->layer_count; layer++) {
        pass.values[layer] = NEW(scope, float, rows *lane_padded(net->sizes[layer]));
        pass.errors[layer] = NEW(scope, float, rows *lane_padded(net->sizes[layer]));
    }
    return pass;
}

void backprop_forward(const Backprop *pass) {
    const Net *net = pass->net;
    int rows = pass->rows;
    for (int layer = 0; layer < net->layer_count; layer++) {
        int in = net->sizes[layer], out = lane_padded(net->sizes[layer + 1]);
        float *values = pass->values[layer + 1];
        for (int row = 0; row < rows; row++)
            memcpy(&values[row * out], &net->layers[layer][in * out], sizeof(float) * (size_t)out);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, out, in, 1, pass->values[layer],
                    lane_padded(in), net->layers[layer], out, 1, values, out);
        if (layer + 1 < net->layer_count)
            PICK_KERNEL(apply_tanh)(values, rows * out);
    }
}

void backprop_backward(const Backprop *pass, float *gradient) {
    const Net *net = pass->net;
    int rows = pass->rows;
    for (int layer = net->layer_count - 1; layer >= 0; layer--) {
        int in = net->sizes[layer], in_stride = lane_padded(in), out = lane_padded(net->sizes[layer + 1]);
        const float *errors = pass->errors[layer + 1];
        float *slopes = gradient + (net->layers[layer] - net->weights), *biases = slopes + in * out;
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, in, out, rows, 1, pass->values[layer], in_stride,
                    errors, out, 0, slopes, out);
        memset(biases, 0, sizeof(float) * (size_t)out);
        for (int row = 0; row < rows; row++)
            for (int b = 0; b < out / LANES; b++)
                BLOCK(biases, b) += BLOCK(errors + row * out, b);
        if (!layer)
            break;
        if (in < in_stride) // another net may have used the padding
            memset(pass->errors[layer], 0, sizeof(float) * (size_t)(rows * in_stride));
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, rows, in, out, 1, errors, out,
                    net->layers[layer], out, 0, pass->errors[layer], in_stride);
        PICK_KERNEL(apply_tanh_slope)(pass->errors[layer], pass->values[layer], rows * in_stride);
    }
}

void net_scatter_weights(Net *net, Random random) {
    for (int layer = 0; layer < net->layer_count; layer++) {
        int inputs = net->sizes[layer], outputs = net->sizes[layer + 1];
        double bound = (layer + 1 == net->layer_count ? 0.1 : 1.5) / sqrt(inputs);
        for (int i = 0; i <= inputs; i++)
            for (int j = 0; j < outputs; j++)
                net->layers[layer][i * lane_padded(outputs) + j] =
                    (float)random_between(&random, -bound, bound);
    }
}
