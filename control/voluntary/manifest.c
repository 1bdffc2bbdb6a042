// Reads a folder of trained nets.
#include "base/text.h"
#include "base/yml.h"
#include "body/import/edition.h"
#include "body/import/load.h"
#include "body/import/setup.h"
#include "control/voluntary/controller.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_NET_MB = 512 };

typedef struct {
    Scope *scope, *scratch;
    const Model *model;
    const char *folder, *advice;
    bool any_subject; // whether nets for another body of the same parts will do
} Reader;

const char *digest_text(Scope *scope, uint64_t digest) {
    return scope_format(scope, "%016" PRIx64, digest);
}

uint64_t digest_value(const char *text) {
    return strtoull(text, NULL, 16);
}

const char *shell_word(Scope *scope, const char *word) {
    if (!strpbrk(word, " \t\"'`$&|;<>()*?[]{}!#~\\"))
        return word;
    const char *quoted = "'";
    for (const char *quote; (quote = strchr(word, '\'')); word = quote + 1)
        quoted = scope_format(scope, "%s%.*s'\\''", quoted, (int)(quote - word), word);
    return scope_format(scope, "%s%s'", quoted, word);
}

Net *net_load(Scope *scope, const Yml *node, const char *folder, int inputs, int outputs) {
    const char *path = path_join(node->scope, folder, yml_text(yml_require(node, "file")));
    Bytes text = file_read(node->scope, path, MEGABYTES(LARGEST_NET_MB), node->place);
    if (!text_same(digest_text(node->scope, hash_bytes(HASH_START, text.data, text.size)),
                   yml_text(yml_require(node, "checksum"))))
        fail(scope, node->place, "the net '%s' is damaged: its checksum does not match", path);
    Net *net = net_from_fann(scope, text);
    if (!net || net->sizes[0] != inputs || net->sizes[net->layer_count] != outputs)
        fail(scope, node->place, "'%s' is not a FANN net of the shape that the manifest gives", path);
    return net;
}

static void read_region(const Reader *reader, const Yml *node, Region *region) {
    int dofs = reader->model->skeleton->dof_count;
    const Yml *muscles = yml_require(node, "muscles"), *inputs = yml_require(node, "inputs");
    const Yml *basis = yml_require(inputs, "basis"), *loads = yml_find(inputs, "loads");
    *region = (Region){.name = scope_format(reader->scope, "%s", yml_text(yml_require(node, "name"))),
                       .muscle_count = yml_list(muscles),
                       .input_count = yml_list(basis),
                       .load_count = yml_list(loads),
                       .loads = NEW(reader->scope, int, yml_list(loads)),
                       .muscles = NEW(reader->scope, int, muscles->count),
                       .mean = NEW(reader->scope, double, dofs),
                       .basis = NEW(reader->scope, double, (size_t)basis->count *(size_t)dofs)};
    for (int i = 0; i < region->muscle_count; i++)
        region->muscles[i] =
            (int)yml_integer(&muscles->items[i], 0, reader->model->musculature->muscle_count - 1);
    for (int i = 0; i < region->load_count; i++)
        region->loads[i] =
            (int)yml_integer(&loads->items[i], 0, reader->model->body->effector_names.count - 1);
    yml_numbers(yml_require(inputs, "mean"), region->mean, dofs, LARGEST);
    for (int i = 0; i < region->input_count; i++)
        yml_numbers(&basis->items[i], &region->basis[i * dofs], dofs, LARGEST);
    for (NetKind kind = 0; kind < NET_KINDS; kind++)
        region->nets[kind] = net_load(reader->scope, yml_require(yml_require(node, "nets"), NET_NAMES[kind]),
                                      reader->folder, region_net_inputs(region, kind), region->muscle_count);
}

static ReflexGains read_gains(const Yml *node) {
    yml_allow(node, WORDS("strain", "rate"));
    return (ReflexGains){yml_number(yml_require(node, "strain"), 0, 1000),
                         yml_number(yml_require(node, "rate"), 0, 1000)};
}

// Format 1 has one pair of gains for all regions, beside the other settings, and no long-latency reflex.
static Tuning read_tuning(const Yml *node, const Yml *regions, const Tuning *usual) {
    yml_allow(node, WORDS("relaxed", "braced", "delay", "lead", "scaling", "long_loop", "correction"));
    Tuning tuning = {.delay = yml_number(yml_require(node, "delay"), 0, LONGEST_DELAY),
                     .lead = yml_number(yml_require(node, "lead"), 0, 1),
                     .scaling = yml_number_or(node, "scaling", 0, 1000, 0),
                     .long_loop = yml_number_or(node, "long_loop", 0, 1000, usual->long_loop),
                     .correction = yml_number(yml_require(node, "correction"), 0, 100)};
    if (yml_list(regions) > MOST_LIMBS)
        fail(node->scope, regions->place, "there are more than %d regions", MOST_LIMBS);
    for (int r = 0; r < regions->count; r++) {
        const Yml *gains = yml_find(node, "relaxed") ? node : &regions->items[r];
        tuning.relaxed[r] = read_gains(yml_require(gains, "relaxed"));
        tuning.braced[r] = read_gains(yml_require(gains, "braced"));
    }
    return tuning;
}

static void read_ranges(const Reader *reader, const Yml *node, Workspace *workspace) {
    int dofs = reader->model->skeleton->dof_count;
    const Yml *limits = yml_find(node, "limits");
    Ranges ranges = {NEW(reader->scope, double, dofs),
                     NEW(reader->scope, double, dofs),
                     COPY(reader->scope, double, reader->model->skeleton->rest, dofs),
                     NEW(reader->scope, double, (size_t)yml_list(limits) * (size_t)(dofs + 1)),
                     yml_list(limits),
                     yml_flag_or(node, "strict", false)};
    yml_numbers(yml_require(node, "low"), ranges.low, dofs, LARGEST);
    yml_numbers(yml_require(node, "high"), ranges.high, dofs, LARGEST);
    if (yml_find(node, "preferred"))
        yml_numbers(yml_find(node, "preferred"), ranges.preferred, dofs, LARGEST);
    for (int i = 0; i < ranges.limit_count; i++) {
        yml_numbers(&limits->items[i], ranges_limit(&ranges, dofs, i), dofs + 1, LARGEST);
        yml_number(&limits->items[i].items[dofs], 1e-9, LARGEST);
    }
    workspace->limbs = limbs_narrowed(reader->scope, reader->model->skeleton, reader->model->limbs, ranges);
}

static void check_body(const Reader *reader, const Yml *body) {
    uint64_t hash = digest_value(yml_text(yml_require(body, "hash")));
    if (!model_has_hash(reader->model, hash)) {
        scope_advise(reader->scope, scope_format(reader->scope, "%s --replace", reader->advice));
        fail(reader->scope, body->place,
             "these nets belong to another body, or to '%s' before it was changed",
             yml_text_or(body, "name", "this one"));
    }
    if (hash != reader->model->hash)
        note(reader->scope, body->place,
             "warning: these nets were trained when Sinew misread this body, so new ones would do better");
}

static void check_parts(const Reader *reader, const Yml *body) {
    long long dofs = yml_integer(yml_require(body, "dof"), 0, INT32_MAX),
              muscles = yml_integer(yml_require(body, "muscles"), 0, INT32_MAX);
    if (dofs != reader->model->skeleton->dof_count || muscles != reader->model->musculature->muscle_count)
        fail(reader->scope, body->place,
             "these nets are for a body of %lld free coordinates and %lld muscles, and '%s' has %d and %d",
             dofs, muscles, reader->model->body->name, reader->model->skeleton->dof_count,
             reader->model->musculature->muscle_count);
}

static void read_manifest(const Reader *reader, Controller *controller, Place named_at) {
    const Yml *root = yml_load(reader->scratch, path_join(reader->scratch, reader->folder, "manifest.yaml"),
                               MANIFEST_FORMAT, named_at);
    yml_allow(root, WORDS("format", "body", "setup", "training", "tuning", "closed_loop", "workspace",
                          "regions", "end"));
    (reader->any_subject ? check_parts : check_body)(reader, yml_require(root, "body"));
    if (!yml_flag_or(root, "end", false))
        fail(reader->scope, root->place, "the manifest is cut short");
    controller->tuning =
        read_tuning(yml_require(root, "tuning"), yml_require(root, "regions"), &controller->tuning);
    const Yml *workspace = yml_require(root, "workspace"), *shares = yml_require(workspace, "shares");
    yml_numbers(shares, controller->workspace.shares, reader->model->skeleton->dof_count, LARGEST);
    for (int d = 0; d < shares->count; d++)
        yml_number(&shares->items[d], 1e-6, 1e6);
    if (yml_find(workspace, "low"))
        read_ranges(reader, workspace, &controller->workspace);
    if (body_head(reader->model->body) >= 0)
        yml_numbers(yml_require(workspace, "head_reach"), controller->workspace.reach, WORKSPACE_RAYS, 2);
    const Yml *regions = yml_require(root, "regions");
    controller->region_count = yml_list(regions);
    controller->regions = NEW(reader->scope, Region, regions->count);
    for (int r = 0; r < regions->count; r++)
        read_region(reader, &regions->items[r], &controller->regions[r]);
}

static Controller *read_controller(const Reader *reader, Place named_at) {
    Controller *controller = controller_create(reader->scope, reader->model);
    scope_advise(reader->scope, reader->advice);
    read_manifest(reader, controller, named_at);
    scope_advise(reader->scope, NULL);
    scope_destroy(reader->scratch);
    return controller;
}

Controller *controller_load(Scope *scope, const Model *model, const char *folder, const char *body,
                            Place named_at) {
    return read_controller(
        &(Reader){scope, scope_child(scope), model, folder,
                  scope_format(scope, "To train them again: sinew train %s -o %s%s", shell_word(scope, body),
                               shell_word(scope, folder),
                               model->body->setup ? " with the same --effector and --hold" : ""),
                  false},
        named_at);
}

Controller *controller_load_like(Scope *scope, const Model *model, const char *folder) {
    return read_controller(
        &(Reader){scope, scope_child(scope), model, folder,
                  "--from needs whole nets for a body of the same joints, muscles and effectors", true},
        NOWHERE);
}

static uint64_t read_body_hash(Scope *trial, const char *folder, const char *file) {
    if (CATCH(trial))
        return 0;
    const Yml *root = yml_load(trial, path_join(trial, folder, file), INT32_MAX, NOWHERE);
    return digest_value(yml_text(yml_require(yml_require(root, "body"), "hash")));
}

uint64_t stored_body_hash(Scope *scope, const char *folder, const char *file) {
    Scope *holder = scope_child(scope);
    uint64_t hash = read_body_hash(scope_trial(holder), folder, file);
    scope_destroy(holder);
    return hash;
}

// Whoever loads the nets will say what is wrong with a manifest that cannot be read.
static const Setup *read_setup(Scope *scope, Scope *trial, const char *folder) {
    if (CATCH(trial))
        return NULL;
    const Yml *node = yml_find(
        yml_load(trial, path_join(trial, folder, "manifest.yaml"), MANIFEST_FORMAT, NOWHERE), "setup");
    return node ? setup_read(scope, node) : NULL;
}

const Setup *nets_setup(Scope *scope, const char *folder) {
    Scope *holder = scope_child(scope);
    const Setup *setup = read_setup(scope, scope_trial(holder), folder);
    scope_destroy(holder);
    return setup;
}

// Nets for a body with other bones are refused later, as any other body's are.
static const Model *try_setup(Scope *trial, const Model *model, const Setup *setup) {
    if (CATCH(trial))
        return NULL;
    return model_set_up(trial, model, setup);
}

const Model *model_for_nets(Scope *scope, const Model *model, const char *folder) {
    uint64_t hash = folder ? nets_body_hash(scope, folder) : 0;
    if (!folder || model_has_hash(model, hash))
        return model;
    const Setup *setup = nets_setup(scope, folder);
    const Model *set_up = setup ? try_setup(scope_trial(scope), model, setup) : NULL;
    if (set_up && setup->locked_count)
        note(scope, setup->place, "as when the nets were trained, these are locked: %s",
             list_names(scope, setup->locked, setup->locked_count));
    return model_as_stored(scope, set_up ? set_up : model, hash, IN_FILE(folder));
}

const char *controller_bundled(Scope *scope, const Model *model) {
    const char *folder =
        bundled_path(scope, "nets", model->body->name, model->body->first_edition ? FIRST_EDITION : "");
    folder = folder ? folder : bundled_path(scope, "nets", model->body->name, "");
    return folder && model_has_hash(model, nets_body_hash(scope, folder)) ? folder : NULL;
}
