// Reads FANN's text format. FANN's own reader is not used: its float, double and fixed-point builds share
// their symbols, so in a host that links another of them first it would refuse every net.
#include "base/text.h"
#include "control/voluntary/net.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LINEAR = 0, SIGMOID_SYMMETRIC = 5 }; // FANN's numbers for activation functions

// What follows the `=` on the line that starts with `key`; empty if there is no such line.
static const char *field(Bytes text, const char *key) {
    const char *line = strstr(text.data, key), *equals = line ? strchr(line, '=') : NULL;
    return equals ? equals + 1 : "";
}

// NaN at the end of the line.
static double next_number(const char **at) {
    *at += strspn(*at, " (),");
    char *end = NULL;
    double value = **at == '\n' ? NAN : strtod_l(*at, &end, text_locale());
    if (!end || end == *at)
        return NAN;
    *at = end;
    return value;
}

static void skip_neurons(const char **neurons, int count) {
    for (int i = 0; i < 3 * count; i++)
        next_number(neurons);
}

// Each neuron is (inputs, activation function, steepness), and each of its connections (source, weight), with
// the bias last. The steepness scales the neuron's sum.
static bool read_layer(Net *net, int layer, const char **neurons, const char **connections) {
    int inputs = net->sizes[layer], stride = lane_padded(net->sizes[layer + 1]);
    for (int j = 0; j < net->sizes[layer + 1]; j++) {
        double count = next_number(neurons), function = next_number(neurons);
        float steepness = (float)next_number(neurons);
        if (count != inputs + 1 || function != (layer + 1 == net->layer_count ? LINEAR : SIGMOID_SYMMETRIC))
            return false;
        for (int i = 0; i <= inputs; i++) {
            next_number(connections);
            float weight = net->layers[layer][i * stride + j] = steepness * (float)next_number(connections);
            if (!isfinite(weight))
                return false;
        }
    }
    skip_neurons(neurons, 1); // the layer's bias
    return true;
}

Net *net_from_fann(Scope *scope, Bytes text) {
    const char *at = field(text, "\nlayer_sizes"), *neurons = field(text, "\nneurons "),
               *connections = field(text, "\nconnections ");
    if (!text_starts(text.data, "FANN_FLO_2.1\n") || *field(text, "\nnetwork_type") != '0')
        return NULL;
    int sizes[MOST_NET_LAYERS + 1], count = 0;
    for (double size; !isnan(size = next_number(&at)); count++) { // each counts its bias neuron
        if (count > MOST_NET_LAYERS ||
            !(size >= 1 && size * (count ? sizes[count - 1] + 1 : 1) < (double)text.size))
            return NULL;
        sizes[count] = (int)size - 1;
    }
    if (count < 2)
        return NULL;
    Net *net = net_create(scope, sizes, count - 1);
    skip_neurons(&neurons, sizes[0] + 1);
    for (int layer = 0; layer < net->layer_count; layer++)
        if (!read_layer(net, layer, &neurons, &connections))
            return NULL;
    return net;
}
