// Reads key poses.
#include "tools/run/keys.h"

// A value this little outside its range, in radians or metres, has only been rounded.
static const double ROUNDING = 1e-5;

double keep_within(double value, double low, double high, bool *clamped) {
    *clamped |= value < low - ROUNDING || value > high + ROUNDING;
    return clamp(value, low, high);
}

void note_clamped(Scope *scope, const Skeleton *skeleton, const Event *event) {
    const char **names = NEW(scope, const char *, event->key_count);
    int count = 0;
    for (int k = 0; k < event->key_count; k++)
        if (event->keys[k].clamped)
            names[count++] = skeleton_coordinate(skeleton, event->keys[k].dof)->name;
    if (count)
        note(scope, event->place, "warning: the %s goes out of range, so these are clamped: %s",
             ACTION_NAMES[event->action], list_names(scope, names, count));
}

static int require_dof(const Skeleton *skeleton, const Yml *item) {
    const Body *body = skeleton->body;
    int c = names_find(&body->coordinate_names, item->key);
    if (c < 0) {
        Names all = {0};
        for (int d = 0; d < skeleton->dof_count; d++)
            names_add(item->scope, &all, skeleton_coordinate(skeleton, d)->name, "coordinate", item->place);
        for (int s = 0; s < body->synergy_names.count; s++)
            names_add(item->scope, &all, body->synergies[s].name, "synergy", item->place);
        return names_require(item->scope, &all, item->key, "coordinate or synergy", item->place);
    }
    if (!coordinate_is_free(&body->coordinates[c]))
        fail(item->scope, item->place, "'%s' is locked or follows another coordinate; name a free one",
             item->key);
    return skeleton->dof_of[c];
}

// Sets each coordinate of a named synergy from the values of all synergies.
static void put_synergies(const Skeleton *skeleton, const Yml *node, double *synergies, double *q,
                          bool *clamped) {
    const Body *body = skeleton->body;
    for (int i = 0; i < node->count; i++) {
        int s = names_find(&body->synergy_names, node->items[i].key);
        if (s < 0)
            continue;
        const Synergy *synergy = &body->synergies[s];
        bool outside = false;
        synergies[s] = keep_within(yml_number(&node->items[i], -LONGEST, LONGEST) * DEGREE, synergy->low,
                                   synergy->high, &outside);
        for (int k = 0; k < synergy->count; k++) {
            int d = skeleton->dof_of[synergy->coordinates[k]];
            q[d] = skeleton->rest[d];
            clamped[d] |= outside;
        }
    }
    for (int s = 0; s < body->synergy_names.count; s++)
        for (int k = 0; k < body->synergies[s].count; k++) {
            int d = skeleton->dof_of[body->synergies[s].coordinates[k]];
            q[d] += body->synergies[s].weights[k] * synergies[s]; // the others stay NAN
        }
}

KeyMemory key_memory_create(Scope *scope, const Skeleton *skeleton) {
    return (KeyMemory){NEW(scope, double, skeleton->body->synergy_names.count),
                       {rhythm_find(scope, skeleton, false), rhythm_find(scope, skeleton, true)},
                       pose_create(scope, skeleton)};
}

static void share_with_girdles(const Yml *node, KeyMemory *memory, double *q) {
    const Skeleton *skeleton = memory->pose->skeleton;
    bool named[MOST_COORDINATES];
    for (int d = 0; d < skeleton->dof_count; d++)
        named[d] = !isnan(q[d]);
    for (Rhythm *rhythm = memory->rhythms; rhythm < memory->rhythms + 2; rhythm++)
        if (rhythm_applies(node->scope, rhythm, skeleton, named, q, node->place))
            rhythm_share(rhythm, memory->pose, q, memory->synergies);
        else
            rhythm_remember(rhythm, q);
}

void pose_read(const Yml *node, KeyMemory *memory, Event *event) {
    Scope *scope = node->scope;
    const Skeleton *skeleton = memory->pose->skeleton;
    double *q = NEW(scope, double, skeleton->dof_count);
    bool *clamped = NEW(scope, bool, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        q[d] = NAN;
    if (yml_map(node))
        put_synergies(skeleton, node, memory->synergies, q, clamped);
    for (const Yml *item = node->items; item < node->items + node->count; item++) {
        if (names_find(&skeleton->body->synergy_names, item->key) >= 0)
            continue;
        int d = require_dof(skeleton, item);
        q[d] = yml_number(item, -LONGEST, LONGEST) * (skeleton_coordinate(skeleton, d)->slides ? 1 : DEGREE);
        clamped[d] = false;
    }
    share_with_girdles(node, memory, q);
    for (int d = 0; d < skeleton->dof_count; d++) {
        if (isnan(q[d]))
            continue;
        const Coordinate *coordinate = skeleton_coordinate(skeleton, d);
        q[d] = keep_within(q[d], coordinate->low, coordinate->high, &clamped[d]);
        *APPEND(scope, event->keys, event->key_count) = (Key){d, clamped[d]};
    }
    if (!event->key_count)
        fail(scope, node->place, "the pose moves nothing; name a coordinate or a synergy, with its degrees");
    event->pose = q;
    note_clamped(scope, skeleton, event);
}
