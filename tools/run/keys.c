// Reads the goals that are given in coordinates: key poses, and motions to track.
#include "tools/analysis/motion.h"
#include "tools/run/events.h"

// A tracked motion is filtered at this many Hz, on rows at most this many seconds apart.
static const double DEFAULT_LOWPASS = 6, WIDEST_SPACING = 0.01;
// A value this little outside its range, in radians or metres, has only been rounded.
static const double ROUNDING = 1e-5;

static double keep_within(double value, double low, double high, bool *clamped) {
    *clamped |= value < low - ROUNDING || value > high + ROUNDING;
    return clamp(value, low, high);
}

static void note_clamped(Scope *scope, const Skeleton *skeleton, const Event *event) {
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

void pose_read(const Skeleton *skeleton, const Yml *node, double *synergies, Event *event) {
    Scope *scope = node->scope;
    double *q = NEW(scope, double, skeleton->dof_count);
    bool *clamped = NEW(scope, bool, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        q[d] = NAN;
    if (yml_map(node))
        put_synergies(skeleton, node, synergies, q, clamped);
    for (const Yml *item = node->items; item < node->items + node->count; item++) {
        if (names_find(&skeleton->body->synergy_names, item->key) >= 0)
            continue;
        int d = require_dof(skeleton, item);
        q[d] = yml_number(item, -LONGEST, LONGEST) * (skeleton_coordinate(skeleton, d)->slides ? 1 : DEGREE);
        clamped[d] = false;
    }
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

// The rows are splined onto an even grid and clamped before they are filtered, so that neither sparse rows
// nor the corners of clamping give jolts.
static Function smooth_curve(Scope *scope, const Skeleton *skeleton, const MotionTable *source,
                             const double *grid, int count, double cutoff, Key *key) {
    Scope *scratch = scope_child(scope);
    const Table *table = source->table;
    const Coordinate *coordinate = skeleton_coordinate(skeleton, key->dof);
    double *rows = NEW(scratch, double, table->rows), *values = NEW(scope, double, count);
    motion_table_values(scratch, skeleton, source, key->dof, rows);
    for (int row = 0; row < table->rows && table->time[row] - table->time[0] <= grid[count - 1]; row++)
        keep_within(rows[row], coordinate->low, coordinate->high, &key->clamped);
    Function spline =
        function_through(scratch, FUNCTION_NATURAL_SPLINE, table->time, rows, table->rows, NOWHERE);
    for (int i = 0; i < count; i++)
        values[i] =
            clamp(function_at(&spline, table->time[0] + grid[i]).value, coordinate->low, coordinate->high);
    if (cutoff > 0)
        lowpass(scratch, grid, values, count, cutoff);
    scope_destroy(scratch);
    return function_through(scope, FUNCTION_NATURAL_SPLINE, grid, values, count, NOWHERE);
}

void track_read(const Scenario *scenario, const Skeleton *skeleton, const Yml *node, Event *event) {
    Scope *scope = node->scope;
    const Yml *map = node->kind == YML_SCALAR ? NULL : node;
    yml_allow(map, WORDS("file", "angles", "lowpass"));
    const char *path = path_beside(scope, scenario->path, yml_text(map ? yml_require(map, "file") : node));
    MotionOptions options = {.angles = 1 + yml_choice_or(map, "angles", WORDS("degrees", "radians"), -1),
                             .in_scenario = true};
    double cutoff = yml_number_or(map, "lowpass", 0, 0.4 / WIDEST_SPACING, DEFAULT_LOWPASS);
    MotionTable source = motion_table_read(scope, skeleton, path, options, node->place);
    const Table *table = source.table;
    double length = table->time[table->rows - 1] - table->time[0];
    if (length < WIDEST_SPACING)
        fail(scope, IN_FILE(path), "the motion lasts less than 0.01 s; add rows, or use 'pose'");

    // What lies well past the run's end is left out.
    Track *track = NEW(scope, Track, 1);
    *track = (Track){.curves = NEW(scope, const Function *, skeleton->dof_count),
                     .duration = fmin(length, scenario->duration + 1)};
    int count =
        1 + (int)ceil(track->duration / fmin(WIDEST_SPACING, fmax(1e-3, length / (table->rows - 1))) - 1e-6);
    if ((double)count * min_int(skeleton->dof_count, table->columns) > 2e7)
        fail(scope, IN_FILE(path), "the motion comes to more than 20 million values; shorten it or the run");
    double *grid = NEW(scope, double, count);
    for (int i = 0; i < count; i++)
        grid[i] = track->duration * i / (count - 1);
    for (int d = 0; d < skeleton->dof_count; d++) {
        if (source.columns[d] < 0)
            continue;
        Key *key = APPEND(scope, event->keys, event->key_count);
        Function *curve = NEW(scope, Function, 1);
        key->dof = d;
        *curve = smooth_curve(scope, skeleton, &source, grid, count, cutoff, key);
        track->curves[d] = curve;
    }
    event->track = track;
    note_clamped(scope, skeleton, event);
}
