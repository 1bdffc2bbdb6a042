// Writes the nets and their manifest. A net's file is named after its checksum, and the manifest is replaced
// last and at once, so the folder holds a whole controller at every moment.
#include "base/text.h"
#include "base/yml.h"
#include "training/training.h"

#include <floatfann.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *manifest_path(const Training *training) {
    return path_join(training->scope, training->folder, "manifest.yaml");
}

// The `body` of the folder's manifest, with the files that it names, or NULL if it has none that can be read:
// damaged nets are simply replaced.
static const Yml *old_manifest(const Training *training, const char *const **files) {
    static const char *const NONE[] = {NULL};
    const char *path = manifest_path(training);
    Scope *scope = scope_trial(training->scope);
    *files = NONE;
    if (CATCH(scope))
        return NULL;
    const Yml *root = yml_load(scope, path, INT32_MAX, NOWHERE), *regions = yml_require(root, "regions");
    const char **names = NEW(scope, const char *, yml_list(regions) * NET_KINDS + 1);
    for (int i = 0; i < regions->count * NET_KINDS; i++) {
        const Yml *nets = yml_require(&regions->items[i / NET_KINDS], "nets");
        names[i] = path_name(yml_text(yml_require(yml_require(nets, NET_NAMES[i % NET_KINDS]), "file")));
    }
    yml_text(yml_require(yml_require(root, "body"), "hash"));
    yml_text(yml_require(yml_require(root, "body"), "name"));
    *files = names;
    return yml_require(root, "body");
}

void check_folder(const Training *training) {
    const char *const *files;
    const Yml *body = old_manifest(training, &files);
    if (body &&
        !text_same(yml_text_or(body, "hash", ""), digest_text(training->scope, training->model->hash)))
        fail(training->scope, body->place,
             "this folder holds nets for another body, or for '%s' before it was changed; choose another "
             "folder, "
             "or add --replace",
             yml_text_or(body, "name", ""));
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

static Bytes fann_text(Scope *scope, const Net *net) {
    struct fann *fann =
        fann_create_standard_array((unsigned)net->layer_count + 1, (const unsigned *)net->sizes);
    Bytes text = {0};
    FILE *stream = fann ? open_memstream(&text.data, &text.size) : NULL;
    if (!stream)
        fail_run(scope, NOWHERE, "out of memory");
    fann_set_activation_function_hidden(fann, FANN_SIGMOID_SYMMETRIC);
    fann_set_activation_function_output(fann, FANN_LINEAR);
    fann_set_activation_steepness_hidden(fann, 1);
    fann_set_activation_steepness_output(fann, 1);
    fann_type *weight = fann->weights; // fann_set_weight_array takes quadratic time
    for (int layer = 0; layer < net->layer_count; layer++)
        for (int j = 0; j < net->sizes[layer + 1]; j++)
            for (int i = 0; i <= net->sizes[layer]; i++)
                *weight++ = net->layers[layer][i * lane_padded(net->sizes[layer + 1]) + j];
    fann_save_internal_fd(fann, stream, "net", 0); // fann_save reports success on a full disk
    fann_destroy(fann);
    bool whole = !ferror(stream);
    whole = fclose(stream) == 0 && whole;
    scope_defer(scope, free, text.data);
    if (!whole)
        fail_run(scope, NOWHERE, "out of memory");
    shorten_weights(&text);
    return text;
}

static void write_numbers(FILE *out, const char *before, const double *values, int count) {
    fputs(before, out);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%.9g", !i ? "[" : i % 6 ? ", " : ",\n          ", values[i]);
    fputs(count ? "]\n" : "[]\n", out);
}

static void write_region(const Training *training, FILE *out, int index, Names *files) {
    Scope *scope = training->scope;
    const Region *region = &training->controller->regions[index];
    int dofs = training->model->skeleton->dof_count;
    const Tuning *tuning = &training->controller->tuning;
    fprintf(
        out,
        "  - name: %s\n    relaxed: {strain: %g, rate: %g}\n    braced: {strain: %g, rate: %g}\n    nets:\n",
        yml_quote(scope, region->name), tuning->relaxed[index].strain, tuning->relaxed[index].rate,
        tuning->braced[index].strain, tuning->braced[index].rate);
    for (int kind = 0; kind < NET_KINDS; kind++) {
        Bytes text = fann_text(scope, region->nets[kind]);
        const char *checksum = digest_text(scope, hash_bytes(HASH_START, text.data, text.size));
        const char *file = scope_format(scope, "%s-%d-%.8s.net", NET_NAMES[kind], index + 1, checksum);
        const HeldOut *errors = &training->held_out[index * NET_KINDS + kind];
        file_write(scope, path_join(scope, training->folder, file), text.data, text.size);
        names_add(scope, files, file, "net", NOWHERE);
        fprintf(out, "      %s:\n        file: %s\n        checksum: \"%s\"\n", NET_NAMES[kind], file,
                checksum);
        fprintf(out, "        held_out: {activation_rms: %.4f, task_rms: %.4f}\n", errors->activation,
                errors->task);
    }
    for (int i = 0; i < region->muscle_count; i++)
        fprintf(out, "%s%d", !i ? "    muscles: [" : i % 20 ? ", " : ",\n      ", region->muscles[i]);
    fputs("]\n    inputs:\n      loads: [", out);
    for (int i = 0; i < region->load_count; i++)
        fprintf(out, "%s%d", i ? ", " : "", region->loads[i]);
    write_numbers(out, "]\n      mean: ", region->mean, dofs);
    fputs("      basis:\n", out);
    for (int i = 0; i < region->input_count; i++)
        write_numbers(out, "        - ", &region->basis[i * dofs], dofs);
}

static void write_closed_loop(const Training *training, FILE *out) {
    const Body *body = training->model->body;
    fputs("closed_loop: # errors 3 s after random commands\n", out);
    for (int e = 0; e < body->effector_names.count; e++) {
        double unit = body->effectors[e].gazes ? DEGREE : 1e-3;
        fprintf(out, "  %s:\n    unit: %s\n", yml_quote(training->scope, body->effectors[e].name),
                body->effectors[e].gazes ? "degrees" : "mm");
        for (int corrected = 0; corrected < 2; corrected++) {
            const LoopErrors *errors = &training->loop[corrected][e];
            fprintf(out, "    %s: {mean: %.3f, worst: %.3f, diverged: %d}\n",
                    corrected ? "corrected" : "uncorrected", errors->mean / unit, errors->worst / unit,
                    errors->diverged);
        }
    }
}

void store_controller(const Training *training) {
    Scope *scope = training->scope;
    const Controller *controller = training->controller;
    const Tuning *tuning = &controller->tuning;
    const Model *model = training->model;
    const char *const *old_files;
    old_manifest(training, &old_files);

    Output *output = output_open(scope, manifest_path(training));
    FILE *out = output->stream;
    fprintf(out, "# Written by sinew train.\nformat: %d\n", MANIFEST_FORMAT);
    fprintf(out, "body: {name: %s, hash: \"%s\", dof: %d, muscles: %d}\n",
            yml_quote(scope, model->body->name), digest_text(scope, model->hash), model->skeleton->dof_count,
            model->musculature->muscle_count);
    fprintf(out, "training: {effort: %s, seed: %llu, samples: %d, steps: %d}\n",
            EFFORT_NAMES[training->effort], (unsigned long long)training->seed, training->sample_count,
            training->budget.steps);
    fprintf(out, "tuning: {delay: %g, lead: %g, scaling: %g, long_loop: %g, correction: %g}\n", tuning->delay,
            tuning->lead, tuning->scaling, tuning->long_loop, tuning->correction);
    write_closed_loop(training, out);
    write_numbers(out, "workspace:\n  shares: ", controller->workspace.shares, model->skeleton->dof_count);
    if (body_head(model->body) >= 0)
        write_numbers(out, "  head_reach: ", controller->workspace.reach, WORKSPACE_RAYS);
    fputs("regions:\n", out);
    Names files = {0};
    for (int r = 0; r < controller->region_count; r++)
        write_region(training, out, r, &files);
    fputs("end: true\n", out);
    output_commit(scope, output);

    for (; *old_files; old_files++)
        if (text_ends(*old_files, ".net") && names_exact(&files, *old_files) < 0)
            unlink(path_join(scope, training->folder, *old_files));
}
