// Reads a scenario's `conditions` and `drive`.
#include "tools/run/regimen.h"

#include "base/text.h"

#include <stdlib.h>

// Frey-Law, Looft and Heitsman (2012), with Looft et al.'s (2018) factor at rest. The first is for `false`.
static const char *const RATE_NAMES[] = {"false", "general",  "ankle", "knee",
                                         "trunk", "shoulder", "elbow", NULL};
static const FatigueRates RATES[] = {{0, 0, 0},
                                     {0.0097, 0.00091, 15},
                                     {0.00589, 0.00058, 15},
                                     {0.015, 0.00149, 15},
                                     {0.00755, 0.00075, 15},
                                     {0.0182, 0.00168, 15},
                                     {0.00912, 0.00094, 15}};

static Group whole_body(Scope *scope, const Body *body) {
    Group all = {NEW(scope, int, body->muscle_names.count), body->muscle_names.count, "all muscles"};
    for (int m = 0; m < all.count; m++)
        all.muscles[m] = m;
    return all;
}

static int find_group(Regimen *regimen, const Yml *node) {
    bool all = text_same(node->key, "all") || text_same(node->key, "all muscles");
    if (!all && !regimen->lookup)
        regimen->lookup = groups_create(regimen->scope, regimen->model);
    Group group = all ? whole_body(regimen->scope, regimen->model->body)
                      : groups_require(regimen->lookup, node->key, node->place);
    int index = names_exact(&regimen->group_names, group.name);
    if (index >= 0)
        return index;
    index = names_add(regimen->scope, &regimen->group_names, group.name, "group", node->place);
    *APPEND(regimen->scope, regimen->groups, index) = group;
    return index - 1;
}

static Change *add_change(Regimen *regimen, const Yml *node, double time) {
    Change change = {
        .time = time, .order = regimen->change_count, .group = find_group(regimen, node), node->key};
    Change *added = APPEND(regimen->scope, regimen->changes, regimen->change_count);
    *added = change;
    return added;
}

static FatigueRates read_rates(const Yml *node) {
    if (!node)
        return (FatigueRates){NAN, NAN, NAN};
    const FatigueRates general = RATES[1];
    if (node->kind == YML_MAP) {
        yml_allow(node, WORDS("rate", "recovery", "rest"));
        return (FatigueRates){yml_number_or(node, "rate", 0, 10, general.fatigue),
                              yml_number_or(node, "recovery", 0, 10, general.recovery),
                              yml_number_or(node, "rest", 1, 1000, general.rest)};
    }
    const char *const *flags = WORDS("true", "yes", "on", "no", "off");
    for (int i = 0; flags[i]; i++)
        if (text_same(yml_text(node), flags[i]))
            return RATES[yml_flag(node)];
    return RATES[choose_word(node->scope, yml_text(node), RATE_NAMES, "set of fatigue rates", node->place)];
}

void regimen_read_conditions(Regimen *regimen, const Yml *map, double time) {
    for (int i = 0; i < yml_map(map); i++) {
        const Yml *node = &map->items[i];
        if (node->kind != YML_MAP)
            fail(regimen->scope, node->place,
                 "name the muscles and then their condition, as in 'biceps: {strength: 0.5}' or 'all: {age: "
                 "70}'");
        yml_allow(node, WORDS("strength", "cap", "age", "fatigue"));
        Condition condition = {
            yml_number_or(node, "strength", 0, 5, NAN), yml_number_or(node, "cap", 0, 1, NAN),
            yml_number_or(node, "age", 18, 100, NAN), read_rates(yml_find(node, "fatigue"))};
        add_change(regimen, node, time)->condition = condition;
        regimen->has_conditions = true;
    }
}

void regimen_read_drive(Regimen *regimen, const Yml *map, double time, double ramp) {
    for (int i = 0; i < yml_map(map); i++) {
        double level = yml_number(&map->items[i], 0, 1);
        Change *change = add_change(regimen, &map->items[i], time);
        change->drives = true;
        change->level = level;
        change->ramp = ramp;
    }
}

static int by_time(const void *first, const void *second) {
    const Change *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->order - b->order;
}

void regimen_sort(Regimen *regimen) {
    if (regimen->changes)
        qsort(regimen->changes, (size_t)regimen->change_count, sizeof(Change), by_time);
}
