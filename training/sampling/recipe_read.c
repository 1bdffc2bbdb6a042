// The file of `sinew train --config`.
#include "base/text.h"
#include "base/yml.h"
#include "training/sampling/recipe.h"

#include <fnmatch.h>
#include <string.h>

enum { WIDEST_LAYER = 1024 };

static uint64_t digest_of(uint64_t hash, const Yml *node) {
    const char *words[] = {node->key, node->text};
    for (int i = 0; i < COUNT(words); i++)
        hash = words[i] ? hash_bytes(hash, words[i], strlen(words[i]) + 1) : hash;
    hash = hash_bytes(hash, &node->count, sizeof node->count);
    for (int i = 0; i < node->count; i++)
        hash = digest_of(hash, &node->items[i]);
    return hash;
}

static void read_count(const Yml *root, const char *key, int low, int high, int *count) {
    if (yml_find(root, key))
        *count = (int)yml_integer(yml_find(root, key), low, high);
}

// One list for all the nets, or one for each kind.
static void read_hidden(Recipe *recipe, const Yml *node) {
    if (node->kind == YML_MAP)
        yml_allow(node, NET_NAMES);
    for (int kind = 0; kind < NET_KINDS; kind++) {
        const Yml *list = node->kind == YML_MAP ? yml_find(node, NET_NAMES[kind]) : node;
        if (list && (yml_list(list) < 1 || list->count > MOST_HIDDEN))
            fail(node->scope, list->place, "give the widths of 1 to %d hidden layers, such as [64, 64]",
                 MOST_HIDDEN);
        for (int i = 0; i < yml_list(list); i++)
            recipe->hidden[kind][i] = (int)yml_integer(&list->items[i], 1, WIDEST_LAYER);
    }
}

static void read_reflex(ReflexGains *gains, const Yml *node) {
    if (!node)
        return;
    yml_allow(node, WORDS("strain", "rate"));
    *gains =
        (ReflexGains){yml_number_or(node, "strain", 0, 1000, NAN), yml_number_or(node, "rate", 0, 1000, NAN)};
}

static void read_gains(Tuning *gains, const Yml *node) {
    yml_allow(node, WORDS("relaxed", "braced", "delay", "lead", "scaling", "long_loop", "correction"));
    read_reflex(gains->relaxed, yml_find(node, "relaxed"));
    read_reflex(gains->braced, yml_find(node, "braced"));
    gains->delay = yml_number_or(node, "delay", 0, LONGEST_DELAY, NAN);
    gains->lead = yml_number_or(node, "lead", 0, 1, NAN);
    gains->scaling = yml_number_or(node, "scaling", 0, 1000, NAN);
    gains->long_loop = yml_number_or(node, "long_loop", 0, 1000, NAN);
    gains->correction = yml_number_or(node, "correction", 0, 100, NAN);
}

static void read_range(Recipe *recipe, const Model *model, const Yml *node) {
    const Body *body = model->body;
    int index = names_require(node->scope, &body->coordinate_names, node->key, "coordinate", node->place),
        dof = -1;
    const Coordinate *c = &body->coordinates[index];
    for (int p = 0; p < model->limbs->postural_count && coordinate_is_free(c); p++)
        if (!model->limbs->posturals[p].synergy &&
            *model->limbs->posturals[p].dofs == model->skeleton->dof_of[index])
            dof = model->skeleton->dof_of[index];
    if (dof < 0)
        fail(node->scope, node->place,
             "'%s' is locked, coupled or part of a synergy, so it has no range to narrow; remove it",
             c->name);
    double ends[2], unit = c->slides ? 1 : DEGREE;
    yml_numbers(node, ends, 2, LARGEST);
    limbs_range(model->skeleton, dof, &recipe->low[dof], &recipe->high[dof]);
    recipe->low[dof] = fmax(recipe->low[dof], ends[0] * unit);
    recipe->high[dof] = fmin(recipe->high[dof], ends[1] * unit);
    if (!(recipe->low[dof] < recipe->high[dof]))
        fail(node->scope, node->place,
             "give a low and a high end within the range of '%s', which is %g to %g", c->name, c->low / unit,
             c->high / unit);
}

static void read_workspace(Scope *scope, Recipe *recipe, const Model *model, const Yml *node) {
    yml_allow(node, WORDS("head", "ranges"));
    const Yml *head = yml_find(node, "head"), *ranges = yml_find(node, "ranges");
    if (head) {
        yml_allow(head, WORDS("yaw", "pitch", "roll"));
        recipe->head =
            vec_scale(vec3(yml_number_or(head, "yaw", 1, 180, 180), yml_number_or(head, "pitch", 1, 180, 180),
                           yml_number_or(head, "roll", 1, 180, 180)),
                      DEGREE);
    }
    if (!yml_map(ranges))
        return;
    recipe->low = NEW(scope, double, model->skeleton->dof_count);
    recipe->high = NEW(scope, double, model->skeleton->dof_count);
    for (int i = 0; i < ranges->count; i++)
        read_range(recipe, model, &ranges->items[i]);
}

static void claim_muscles(Recipe *recipe, const Body *body, int region, const Yml *pattern) {
    bool any = false;
    for (int m = 0; m < body->muscle_names.count; m++)
        if (fnmatch(yml_text(pattern), body->muscles[m].name, FNM_CASEFOLD) == 0) {
            recipe->region_of[m] = region;
            any = true;
        }
    if (!any)
        recipe->region_of[names_require(pattern->scope, &body->muscle_names, yml_text(pattern), "muscle",
                                        pattern->place)] = region;
}

static void read_regions(Scope *scope, Recipe *recipe, const Body *body, const Yml *node) {
    recipe->regions_place = (Place){scope_format(scope, "%s", node->place.file), node->place.line};
    recipe->region_of = NEW(scope, int, body->muscle_names.count);
    for (int m = 0; m < body->muscle_names.count; m++)
        recipe->region_of[m] = -1;
    for (int r = 0; r < yml_map(node); r++) {
        const Yml *patterns = &node->items[r];
        names_add(scope, &recipe->regions, scope_format(scope, "%s", patterns->key), "region",
                  patterns->place);
        for (int i = 0; i < yml_list(patterns); i++)
            claim_muscles(recipe, body, r, &patterns->items[i]);
    }
}

void recipe_read(Scope *scope, Recipe *recipe, const Model *model, const char *path) {
    Scope *scratch = scope_child(scope);
    const Yml *root = yml_load(scratch, path, RECIPE_FORMAT, NOWHERE), *node;
    yml_allow(root, WORDS("format", "rounds", "passes", "samples", "steps", "batch", "trainer",
                          "learning_rate", "hidden", "inputs", "heaviest_load", "focus", "trials", "pushes",
                          "noise", "gains", "workspace", "regions"));
    recipe->overrides = digest_of(HASH_START, root);
    read_count(root, "rounds", 1, MOST_ROUNDS, &recipe->rounds);
    read_count(root, "passes", 1, 1000, &recipe->passes);
    read_count(root, "samples", 64, 2000000, &recipe->samples);
    read_count(root, "steps", 1, 2000000, &recipe->steps);
    read_count(root, "batch", 1, 8192, &recipe->batch);
    read_count(root, "inputs", 1, 100, &recipe->inputs);
    read_count(root, "trials", 1, 1000, &recipe->trials);
    if (text_same(yml_text_or(root, "trainer", ""), "muon"))
        note(scope, yml_find(root, "trainer")->place, "'soap' has taken the place of 'muon', and is used");
    else
        recipe->trainer = yml_choice_or(root, "trainer", TRAINER_NAMES, TRAINER_SOAP);
    recipe->learning_rate = yml_number_or(root, "learning_rate", 1e-9, 10, 0);
    recipe->heaviest_load = yml_number_or(root, "heaviest_load", 0, 1000, recipe->heaviest_load);
    recipe->focus = yml_number_or(root, "focus", 0, 1, recipe->focus);
    recipe->pushes = yml_number_or(root, "pushes", 0, 10, recipe->pushes);
    recipe->noise = yml_number_or(root, "noise", 0, 100, recipe->noise);
    if ((node = yml_find(root, "hidden")))
        read_hidden(recipe, node);
    if ((node = yml_find(root, "gains")))
        read_gains(&recipe->gains, node);
    if ((node = yml_find(root, "workspace")))
        read_workspace(scope, recipe, model, node);
    if ((node = yml_find(root, "regions")))
        read_regions(scope, recipe, model->body, node);
    scope_destroy(scratch);
}
