// Reads a motion to track: of coordinates, of one effector, or of a face.
#include "tools/capture/motion.h"
#include "tools/run/effector_columns.h"
#include "tools/run/keys.h"

// A tracked motion is filtered at this many Hz, on rows at most this many seconds apart.
static const double DEFAULT_LOWPASS = 6, WIDEST_SPACING = 0.01;

// The even times onto which a table's rows are splined.
typedef struct {
    const Table *table;
    double *times; // [count], s from the first row
    int count;
    double cutoff; // Hz; 0 for no filter
} Grid;

// What lies well past the run's end is left out.
static Grid grid_for(Scope *scope, const Scenario *scenario, const Table *table, int dof_count,
                     double cutoff) {
    double length = table->time[table->rows - 1] - table->time[0],
           duration = fmin(length, scenario->duration + 1);
    if (length < WIDEST_SPACING)
        fail(scope, IN_FILE(table->path), "the motion lasts less than 0.01 s; add rows, or use 'pose'");
    int count = 1 + (int)ceil(duration / fmin(WIDEST_SPACING, fmax(1e-3, length / (table->rows - 1))) - 1e-6);
    if ((double)count * min_int(dof_count, table->columns) > 2e7)
        fail(scope, IN_FILE(table->path),
             "the motion comes to more than 20 million values; shorten it or the run");
    Grid grid = {table, NEW(scope, double, count), count, cutoff};
    for (int i = 0; i < count; i++)
        grid.times[i] = duration * i / (count - 1);
    return grid;
}

// The rows are splined and clamped before they are filtered, so that neither sparse rows nor the corners of
// clamping give jolts.
static Function smooth_curve(Scope *scope, const Grid *grid, const double *rows, double low, double high) {
    Scope *scratch = scope_child(scope);
    const Table *table = grid->table;
    double *values = NEW(scope, double, grid->count);
    Function spline =
        function_through(scratch, FUNCTION_NATURAL_SPLINE, table->time, rows, table->rows, NOWHERE);
    for (int i = 0; i < grid->count; i++)
        values[i] = clamp(function_at(&spline, table->time[0] + grid->times[i]).value, low, high);
    if (grid->cutoff > 0)
        lowpass(scratch, grid->times, values, grid->count, grid->cutoff);
    scope_destroy(scratch);
    return function_through(scope, FUNCTION_NATURAL_SPLINE, grid->times, values, grid->count, NOWHERE);
}

// `rows` has a column for each tracked dof, or NULL. The rhythm may add some.
static void share_with_girdle(Scope *scope, const Event *event, KeyMemory *memory, Rhythm *rhythm,
                              int row_count, double **rows) {
    const Skeleton *skeleton = memory->pose->skeleton;
    double q[MOST_COORDINATES], highest[MOST_COORDINATES];
    bool named[MOST_COORDINATES];
    for (int d = 0; d < skeleton->dof_count; d++) {
        named[d] = rows[d];
        highest[d] = -INFINITY;
        for (int row = 0; row < row_count && named[d]; row++)
            highest[d] = fmax(highest[d], rows[d][row]);
    }
    bool applies = rhythm_applies(scope, rhythm, skeleton, named, highest, event->place);
    for (int row = applies ? 0 : row_count - 1; row < row_count; row++) {
        for (int d = 0; d < skeleton->dof_count; d++)
            q[d] = named[d] ? rows[d][row] : NAN;
        if (applies)
            rhythm_share(rhythm, memory->pose, q, memory->synergies);
        else
            rhythm_remember(rhythm, q);
        for (int d = 0; d < skeleton->dof_count; d++) {
            rows[d] = rows[d] || isnan(q[d]) ? rows[d] : NEW(scope, double, row_count);
            if (rows[d])
                rows[d][row] = q[d];
        }
    }
}

static void track_coordinates(Scope *scope, const Grid *grid, const MotionTable *source, KeyMemory *memory,
                              Event *event) {
    const Skeleton *skeleton = memory->pose->skeleton;
    const Table *table = grid->table;
    Scope *scratch = scope_child(scope);
    double **rows = NEW(scratch, double *, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        if (source->columns[d] >= 0)
            motion_table_values(scratch, skeleton, source, d, rows[d] = NEW(scratch, double, table->rows));
    for (int side = 0; side < 2; side++)
        share_with_girdle(scratch, event, memory, &memory->rhythms[side], table->rows, rows);
    Track *track = NEW(scope, Track, 1);
    *track = (Track){NEW(scope, const Function *, skeleton->dof_count), grid->times[grid->count - 1]};
    for (int d = 0; d < skeleton->dof_count; d++) {
        if (!rows[d])
            continue;
        const Coordinate *coordinate = skeleton_coordinate(skeleton, d);
        Key *key = APPEND(scope, event->keys, event->key_count);
        key->dof = d;
        for (int row = 0; row < table->rows && table->time[row] - table->time[0] <= track->duration; row++)
            keep_within(rows[d][row], coordinate->low, coordinate->high, &key->clamped);
        Function curve = smooth_curve(scope, grid, rows[d], coordinate->low, coordinate->high);
        track->curves[d] = COPY(scope, Function, &curve, 1);
    }
    scope_destroy(scratch);
    event->track = track;
    note_clamped(scope, skeleton, event);
}

static void track_effector(Scope *scope, const Grid *grid, double *const rows[3], Event *event) {
    EffectorTrack *track = NEW(scope, EffectorTrack, 1);
    track->duration = grid->times[grid->count - 1];
    for (int i = 0; i < 3; i++)
        track->curves[i] = smooth_curve(scope, grid, rows[i], -INFINITY, INFINITY);
    event->effector_track = track;
}

static bool has_coordinates(const Skeleton *skeleton, const Table *table) {
    for (int d = 0; d < skeleton->dof_count; d++)
        if (table_names(table, skeleton_coordinate(skeleton, d)->name, WORDS("value")))
            return true;
    return false;
}

void track_read(const Scenario *scenario, const Yml *node, KeyMemory *memory, Event *event) {
    Scope *scope = node->scope;
    const Skeleton *skeleton = memory->pose->skeleton;
    const Yml *map = node->kind == YML_SCALAR ? NULL : node;
    yml_allow(map, WORDS("file", "effector", "angles", "lowpass"));
    const Yml *named = yml_find(map, "effector");
    const char *path = path_beside(scope, scenario->path, yml_text(map ? yml_require(map, "file") : node));
    MotionOptions options = {.angles = 1 + yml_choice_or(map, "angles", WORDS("degrees", "radians"), -1),
                             .in_scenario = true};
    double cutoff = yml_number_or(map, "lowpass", 0, 0.4 / WIDEST_SPACING, DEFAULT_LOWPASS), *rows[3];
    Table *table = table_read(scope, path, node->place);
    if (!named && !has_coordinates(skeleton, table) && table_has_action_units(table)) {
        event->action = ACTION_FACE;
        event->face = face_goal_of_table(scope, table);
        return;
    }
    Grid grid = grid_for(scope, scenario, table, skeleton->dof_count, cutoff);
    event->effector = !named && has_coordinates(skeleton, table)
                          ? -1
                          : effector_of_table(scope, skeleton->body, table, named);
    if (event->effector < 0) {
        MotionTable source = motion_table_of(scope, skeleton, table, options);
        track_coordinates(scope, &grid, &source, memory, event);
    } else {
        effector_values(scope, &skeleton->body->effectors[event->effector], table, options.angles, rows);
        track_effector(scope, &grid, rows, event);
    }
}
