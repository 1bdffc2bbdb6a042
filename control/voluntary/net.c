#include "control/voluntary/net.h"

#include "base/text.h"
#include "base/vec.h"

#include <floatfann.h>

Net *net_create(Scope *scope, const int *sizes, int layer_count) {
    Net *net = NEW(scope, Net, 1);
    net->layer_count = layer_count;
    for (int i = 0; i <= layer_count; i++) {
        net->sizes[i] = sizes[i];
        net->weight_count += i ? (sizes[i - 1] + 1) * lane_padded(sizes[i]) : 0;
    }
    net->layers[0] = net->weights = NEW(scope, float, net->weight_count);
    for (int i = 1; i < layer_count; i++)
        net->layers[i] = net->layers[i - 1] + (sizes[i - 1] + 1) * lane_padded(sizes[i]);
    return net;
}

int net_scratch_size(const Net *net) {
    int widest = 0;
    for (int i = 1; i < net->layer_count; i++)
        widest = max_int(widest, lane_padded(net->sizes[i]));
    return 2 * widest;
}

static void release(void *fann) {
    fann_destroy(fann);
}

// FANN keeps a layer neuron by neuron, each with its bias last, and scales each sum by a steepness.
static bool copy_layer(Net *net, int layer, const struct fann *fann) {
    int inputs = net->sizes[layer], stride = lane_padded(net->sizes[layer + 1]);
    for (int j = 0; j < net->sizes[layer + 1]; j++) {
        const struct fann_neuron *neuron = &fann->first_layer[layer + 1].first_neuron[j];
        if (neuron->activation_function !=
                (layer + 1 == net->layer_count ? FANN_LINEAR : FANN_SIGMOID_SYMMETRIC) ||
            (int)(neuron->last_con - neuron->first_con) != inputs + 1)
            return false;
        for (int i = 0; i <= inputs; i++)
            net->layers[layer][i * stride + j] =
                neuron->activation_steepness * fann->weights[neuron->first_con + (unsigned)i];
    }
    return true;
}

Net *net_from_fann(Scope *scope, Bytes text) {
    FILE *stream = fmemopen(text.data, text.size, "r");
    if (!stream)
        return NULL;
    locale_t previous = uselocale(text_locale());
    struct fann *fann = fann_create_from_fd(stream, "net");
    uselocale(previous);
    fclose(stream);
    if (!fann)
        return NULL;
    Scope *scratch = scope_child(scope);
    scope_defer(scratch, release, fann);
    int count = (int)fann_get_num_layers(fann) - 1, sizes[MOST_NET_LAYERS + 1];
    Net *net = NULL;
    if (count >= 1 && count <= MOST_NET_LAYERS && fann_get_network_type(fann) == FANN_NETTYPE_LAYER) {
        fann_get_layer_array(fann, (unsigned *)sizes);
        net = net_create(scope, sizes, count);
    }
    for (int layer = 0; net && layer < count; layer++)
        net = copy_layer(net, layer, fann) ? net : NULL;
    scope_destroy(scratch);
    return net;
}
