#include "training/fitting/fann.h"

#include <floatfann.h>
#include <stdlib.h>
#include <string.h>

struct FannTrainer {
    struct fann *fann;
    struct fann_train_data data;
    float *targets;
    bool decays; // the other trainers size their own steps
};

static void release(void *fann) {
    fann_destroy(fann);
}

// FANN keeps a layer neuron by neuron. Its own fann_set_weight_array takes quadratic time.
static void exchange_weights(struct fann *fann, const Net *net, bool to_fann) {
    fann_type *weight = fann->weights;
    for (int layer = 0; layer < net->layer_count; layer++)
        for (int j = 0; j < net->sizes[layer + 1]; j++)
            for (int i = 0; i <= net->sizes[layer]; i++, weight++) {
                float *ours = &net->layers[layer][i * lane_padded(net->sizes[layer + 1]) + j];
                *(to_fann ? weight : ours) = to_fann ? *ours : *weight;
            }
}

static struct fann *fann_like(Scope *scope, const Net *net) {
    struct fann *fann =
        fann_create_standard_array((unsigned)net->layer_count + 1, (const unsigned *)net->sizes);
    if (!fann)
        fail_run(scope, NOWHERE, "out of memory");
    scope_defer(scope, release, fann);
    fann_set_activation_function_hidden(fann, FANN_SIGMOID_SYMMETRIC);
    fann_set_activation_function_output(fann, FANN_LINEAR);
    fann_set_activation_steepness_hidden(fann, 1);
    fann_set_activation_steepness_output(fann, 1);
    exchange_weights(fann, net, true);
    return fann;
}

// FANN writes each weight with 21 digits, which would double the file.
static void shorten_weights(Bytes *text) {
    char *out = strstr(strstr(text->data, "\nconnections"), "=") + 1, *in = out;
    while (*in == '(') {
        long neuron = strtol(in + 1, &in, 10);
        double weight = strtod(in + 1, &in);
        in += strlen(") ");
        out += snprintf(out, (size_t)(in - out), "(%ld, %.6g) ", neuron, weight);
    }
    *out++ = '\n';
    text->size = (size_t)(out - text->data);
}

Bytes fann_text(Scope *scope, const Net *net) {
    struct fann *fann = fann_like(scope, net);
    Bytes text = {0};
    FILE *stream = open_memstream(&text.data, &text.size);
    if (!stream)
        fail_run(scope, NOWHERE, "out of memory");
    fann_save_internal_fd(fann, stream, "net", 0); // fann_save reports success on a full disk
    bool whole = !ferror(stream);
    whole = fclose(stream) == 0 && whole;
    scope_defer(scope, free, text.data);
    if (!whole)
        fail_run(scope, NOWHERE, "out of memory");
    shorten_weights(&text);
    return text;
}

FannTrainer *fann_trainer_create(Scope *scope, Fit *fit, Trainer kind) {
    static const enum fann_train_enum ALGORITHMS[] = {[TRAINER_RPROP] = FANN_TRAIN_RPROP,
                                                      [TRAINER_QUICKPROP] = FANN_TRAIN_QUICKPROP,
                                                      [TRAINER_BATCH] = FANN_TRAIN_BATCH,
                                                      [TRAINER_INCREMENTAL] = FANN_TRAIN_INCREMENTAL};
    struct fann *fann = fann_like(scope, fit->net);
    fann_set_training_algorithm(fann, ALGORITHMS[kind]);
    fann_set_train_error_function(fann, FANN_ERRORFUNC_LINEAR);
    fann->rprop_delta_zero = 0.002f; // its default is larger than many of the weights
    fann_clear_train_arrays(fann);
    if (!fann->train_slopes || !fann->prev_steps || !fann->prev_train_slopes)
        fail_run(scope, NOWHERE, "out of memory");
    fit->memory[0] = (Span){fann->prev_steps, sizeof(fann_type) * fann->total_connections};
    fit->memory[1] = (Span){fann->prev_train_slopes, sizeof(fann_type) * fann->total_connections};
    int count = fit->samples->count;
    FannTrainer *trainer = NEW(scope, FannTrainer, 1);
    *trainer = (FannTrainer){fann,
                             {.num_input = fann->num_input,
                              .num_output = fann->num_output,
                              .input = NEW(scope, float *, count),
                              .output = NEW(scope, float *, count)},
                             NEW(scope, float, (size_t)count * fann->num_output),
                             kind == TRAINER_INCREMENTAL};
    return trainer;
}

void fann_trainer_take_samples(Fit *fit) {
    struct fann_train_data *data = &fit->fann->data;
    int muscles = (int)data->num_output;
    data->num_data = (unsigned)fit->samples->fitted;
    for (int s = 0; s < fit->samples->fitted; s++) {
        data->input[s] = sample_inputs(fit->samples, s, fit->region);
        data->output[s] = &fit->fann->targets[(size_t)s * (size_t)muscles];
        for (int i = 0; i < muscles; i++)
            data->output[s][i] = sample_target(fit->samples, s, fit->region, fit->kind, i);
    }
}

void fann_trainer_epoch(Fit *fit, double rate) {
    FannTrainer *trainer = fit->fann;
    exchange_weights(trainer->fann, fit->net, true);
    fann_set_learning_rate(trainer->fann, (float)(trainer->decays ? rate : fit->round.learning_rate));
    fann_train_epoch(trainer->fann, &trainer->data);
    exchange_weights(trainer->fann, fit->net, false);
}
