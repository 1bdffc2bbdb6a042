#include "control/voluntary/net.h"

// Several blocks at once hide the latency of each sum.
static inline void add_rows(const Lanes *weights, int stride, const float *inputs, int count, Lanes *outputs,
                            int width) {
    Lanes sums[LANES];
    for (int k = 0; k < width; k++)
        sums[k] = weights[count * stride + k];
    for (int i = 0; i < count; i++)
        for (int k = 0; k < width; k++)
            sums[k] += inputs[i] * weights[i * stride + k];
    for (int k = 0; k < width; k++)
        outputs[k] = sums[k];
}

void KERNEL(net_run)(const Net *net, const float *inputs, float *outputs, float *scratch) {
    int half = net_scratch_size(net) / 2;
    for (int layer = 0; layer < net->layer_count; layer++) {
        bool last = layer + 1 == net->layer_count;
        int count = net->sizes[layer], blocks = lane_blocks(net->sizes[layer + 1]), b = 0;
        const Lanes *weights = (const Lanes *)net->layers[layer];
        Lanes *sums = (Lanes *)(last ? outputs : scratch + layer % 2 * half);
        for (; b + 8 <= blocks; b += 8)
            add_rows(weights + b, blocks, inputs, count, sums + b, 8);
        for (; b + 4 <= blocks; b += 4)
            add_rows(weights + b, blocks, inputs, count, sums + b, 4);
        for (; b < blocks; b++)
            add_rows(weights + b, blocks, inputs, count, sums + b, 1);
        for (b = 0; b < blocks && !last; b++)
            sums[b] = lanes_tanh(sums[b]);
        inputs = (const float *)sums;
    }
}
