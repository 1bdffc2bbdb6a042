// Writes the nets and their manifest. A net's file is named after its checksum, and the manifest is replaced
// last and at once, so the folder holds a whole controller at every moment.
#include "training/session/store.h"

#include "base/text.h"
#include "base/yml.h"
#include "body/import/setup.h"
#include "storage/authorship.h"
#include "storage/output.h"
#include "training/fitting/fann.h"

#include <stdlib.h>
#include <unistd.h>

enum { FINE = 9, COARSE = 6 }; // significant figures

static double rounded(double value, int figures) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", figures, value);
    return strtod(text, NULL);
}

static double *rounded_copy(Scope *scope, const double *values, int count) {
    double *copy = NEW(scope, double, count);
    for (int i = 0; i < count; i++)
        copy[i] = rounded(values[i], FINE);
    return copy;
}

static void round_region(Scope *scope, Region *region, int dofs) {
    region->mean = rounded_copy(scope, region->mean, dofs);
    region->basis = rounded_copy(scope, region->basis, region->input_count * dofs);
    for (int kind = 0; kind < NET_KINDS; kind++) {
        const Net *net = region->nets[kind];
        region->nets[kind] = net_create(scope, net->sizes, net->layer_count);
        for (int i = 0; i < net->weight_count; i++)
            region->nets[kind]->weights[i] = (float)rounded(net->weights[i], COARSE);
    }
}

Controller *controller_as_stored(Scope *scope, const Model *model, const Controller *controller) {
    int dofs = model->skeleton->dof_count;
    Controller *copy = COPY(scope, Controller, controller, 1);
    Tuning *tuning = &copy->tuning;
    copy->regions = COPY(scope, Region, controller->regions, controller->region_count);
    for (int r = 0; r < copy->region_count; r++) {
        round_region(scope, &copy->regions[r], dofs);
        double *gains[] = {&tuning->relaxed[r].strain, &tuning->relaxed[r].rate, &tuning->braced[r].strain,
                           &tuning->braced[r].rate,    &tuning->delay,           &tuning->lead,
                           &tuning->scaling,           &tuning->long_loop,       &tuning->correction};
        for (int i = 0; i < COUNT(gains); i++)
            *gains[i] = rounded(*gains[i], COARSE);
    }
    Workspace *workspace = &copy->workspace;
    workspace->shares = rounded_copy(scope, workspace->shares, dofs);
    for (int ray = 0; ray < WORKSPACE_RAYS; ray++)
        workspace->reach[ray] = rounded(workspace->reach[ray], FINE);
    Ranges ranges = workspace->limbs->ranges;
    if (ranges.low)
        workspace->limbs = limbs_narrowed(
            scope, model->skeleton, model->limbs,
            (Ranges){rounded_copy(scope, ranges.low, dofs), rounded_copy(scope, ranges.high, dofs),
                     rounded_copy(scope, ranges.preferred, dofs),
                     rounded_copy(scope, ranges.limits, ranges.limit_count * (dofs + 1)), ranges.limit_count,
                     ranges.strict});
    return copy;
}

static void write_numbers(FILE *out, const char *before, const double *values, int count) {
    fputs(before, out);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%.*g", !i ? "[" : i % 6 ? ", " : ",\n          ", FINE, values[i]);
    fputs(count ? "]\n" : "[]\n", out);
}

static const char *checksum_of(Scope *scope, Bytes text) {
    return digest_text(scope, hash_bytes(HASH_START, text.data, text.size));
}

void store_net(Scope *scope, const char *folder, const Net *net, const char *stem, FILE *out,
               const char *indent, Names *files) {
    Bytes text = fann_text(scope, net);
    const char *checksum = checksum_of(scope, text),
               *file = scope_format(scope, "%s-%.8s.net", stem, checksum);
    file_write(scope, path_join(scope, folder, file), text.data, text.size);
    names_add(scope, files, file, "net", NOWHERE);
    fprintf(out, "%sfile: %s\n%schecksum: \"%s\"\n", indent, file, indent, checksum);
}

static void write_region(Scope *scope, const State *state, const char *folder, FILE *out, int index,
                         Names *files) {
    const Region *region = &state->best->regions[index];
    int dofs = state->model->skeleton->dof_count;
    const Tuning *tuning = &state->best->tuning;
    fprintf(
        out,
        "  - name: %s\n    relaxed: {strain: %g, rate: %g}\n    braced: {strain: %g, rate: %g}\n    nets:\n",
        yml_quote(scope, region->name), tuning->relaxed[index].strain, tuning->relaxed[index].rate,
        tuning->braced[index].strain, tuning->braced[index].rate);
    for (int kind = 0; kind < NET_KINDS; kind++) {
        const HeldOut *errors = &state->evaluation->held_out[index][kind];
        fprintf(out, "      %s:\n", NET_NAMES[kind]);
        store_net(scope, folder, region->nets[kind], scope_format(scope, "%s-%d", NET_NAMES[kind], index + 1),
                  out, "        ", files);
        if (state->best_round >= 0)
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

static void write_closed_loop(Scope *scope, const State *state, FILE *out) {
    const Body *body = state->model->body;
    fputs("closed_loop: # errors 3 s after random commands\n", out);
    for (int e = 0; e < body->effector_names.count; e++) {
        double unit = error_unit(&body->effectors[e]);
        fprintf(out, "  %s:\n    unit: %s\n", yml_quote(scope, body->effectors[e].name),
                error_unit_name(&body->effectors[e]));
        for (Test test = 0; test < TESTS; test++) {
            const LoopErrors *errors = &state->evaluation->effectors[e].nets[test];
            fprintf(out, "    %s: {mean: %.3f, worst: %.3f, diverged: %.0f}\n", TEST_NAMES[test],
                    errors->mean / unit, errors->worst / unit, errors->diverged);
        }
    }
}

static void write_training(Scope *scope, const State *state, FILE *out) {
    const Recipe *recipe = state->recipe;
    int steps = 0;
    for (int r = 0; r <= state->best_round; r++) {
        Round round = recipe_round(recipe, state->model, r);
        steps += round.passes * round.steps;
    }
    fprintf(out, "training:\n  effort: %s\n  seed: %llu\n  digest: \"%s\"\n  finished: %s\n  round: %d\n",
            EFFORT_NAMES[recipe->effort], (unsigned long long)recipe->seed,
            digest_text(scope, recipe_digest(recipe, state->model->hash)),
            state_is_finished(state) ? "true" : "false", state->best_round + 1);
    if (state->best_round >= 0)
        fprintf(out, "  samples: %lld\n  steps: %d\n  score: %g\n",
                (long long)state_passes_before(state, state->best_round + 1) * recipe->samples, steps,
                state->evaluation->score);
}

static void write_setup(Scope *scope, const Setup *setup, FILE *out) {
    fputs("setup:\n  effectors:\n", out);
    for (int i = 0; i < setup->effector_count; i++) {
        const NamedEffector *named = &setup->effectors[i];
        fprintf(out, "    %s: {bone: %s, point: [%.17g, %.17g, %.17g]}\n", yml_quote(scope, named->name),
                yml_quote(scope, named->bone), named->point.x, named->point.y, named->point.z);
    }
    fputs("  locked:\n", out);
    for (int i = 0; i < setup->locked_count; i++)
        fprintf(out, "    - %s\n", yml_quote(scope, setup->locked[i]));
}

static void store_workspace(const Model *model, const Workspace *workspace, FILE *out) {
    const Ranges *ranges = &workspace->limbs->ranges;
    int dofs = model->skeleton->dof_count;
    write_numbers(out, "workspace:\n  shares: ", workspace->shares, dofs);
    if (ranges->low) {
        write_numbers(out, "  low: ", ranges->low, dofs);
        write_numbers(out, "  high: ", ranges->high, dofs);
        write_numbers(out, "  preferred: ", ranges->preferred, dofs);
        fprintf(out, "  strict: %s\n", ranges->strict ? "true" : "false");
    }
    for (int i = 0; i < ranges->limit_count; i++)
        write_numbers(out, i ? "    - " : "  limits:\n    - ", ranges_limit(ranges, dofs, i), dofs + 1);
    if (body_head(model->body) >= 0)
        write_numbers(out, "  head_reach: ", workspace->reach, WORKSPACE_RAYS);
}

// Only a net that still has the checksum in its name is ours to remove.
// Those of these kinds, such as "pose|tone", that are not among the files.
static void remove_other_nets(Scope *scope, const char *folder, const char *kinds, const Names *files) {
    const char *pattern = scope_format(scope, "@(%s)-+([0-9])-????????.net", kinds);
    for (const char **paths = folder_list(scope, folder, pattern), *path; (path = *paths); paths++) {
        if (names_exact(files, path_name(path)) >= 0 || file_author(scope, path) != AUTHOR_SINEW)
            continue;
        Bytes text = file_read_own(scope, path, SIZE_MAX, NOWHERE);
        if (text_ends(path, scope_format(scope, "%.8s.net", checksum_of(scope, text))))
            unlink(path);
    }
}

Output *store_skill_begin(Scope *scope, const SkillFile *kind, const char *folder, BodyIdentity identity,
                          const char *lines) {
    Output *output = output_open(scope, path_join(scope, folder, kind->name));
    fprintf(output->stream, "# Written by sinew train.\nformat: %d\nbody: {name: %s, hash: \"%s\"}\n%s",
            kind->format, yml_quote(scope, identity.name), digest_text(scope, identity.hash), lines);
    return output;
}

void store_skill_end(Scope *scope, const SkillFile *kind, const char *folder, Output *output,
                     const Names *files) {
    fputs("end: true\n", output->stream);
    output_commit(scope, output);
    remove_other_nets(scope, folder, kind->skill, files);
}

void store_controller(const State *state, const char *folder) {
    Scope *scope = scope_child(state->scope);
    const Tuning *tuning = &state->best->tuning;
    const Model *model = state->model;
    Output *output = output_open(scope, path_join(scope, folder, "manifest.yaml"));
    FILE *out = output->stream;
    fprintf(out, "# Written by sinew train.\nformat: %d\n", MANIFEST_FORMAT);
    fprintf(out, "body: {name: %s, hash: \"%s\", dof: %d, muscles: %d}\n",
            yml_quote(scope, model->body->name), digest_text(scope, model->hash), model->skeleton->dof_count,
            model->musculature->muscle_count);
    if (model->body->setup)
        write_setup(scope, model->body->setup, out);
    write_training(scope, state, out);
    fprintf(out, "tuning: {delay: %g, lead: %g, scaling: %g, long_loop: %g, correction: %g}\n", tuning->delay,
            tuning->lead, tuning->scaling, tuning->long_loop, tuning->correction);
    if (state->best_round >= 0)
        write_closed_loop(scope, state, out);
    store_workspace(model, &state->best->workspace, out);
    fputs("regions:\n", out);
    Names files = {0};
    for (int r = 0; r < state->best->region_count; r++)
        write_region(scope, state, folder, out, r, &files);
    fputs("end: true\n", out);
    output_commit(scope, output);
    remove_other_nets(scope, folder,
                      scope_format(scope, "%s|%s|%s", NET_NAMES[0], NET_NAMES[1], NET_NAMES[2]), &files);
    scope_destroy(scope);
}
