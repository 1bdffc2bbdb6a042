#include "tools/capture/motion.h"

#include "tools/capture/unwrap.h"

// Recordings stray a little past a coordinate's range; this far, in radians, is still believable.
static const double STRAY = 0.5;

static const char *angles_key(MotionOptions options) {
    return options.in_scenario ? "angles:" : "--angles";
}

typedef struct {
    int misfits;
    const char *coordinate;
    double value;
    int line;
} Evidence;

// The angles that would lie well outside their ranges if one unit of the table were `unit` radians.
static Evidence find_misfits(const Skeleton *skeleton, const Table *table, const int *columns, double unit,
                             double stray) {
    Evidence evidence = {0};
    for (int d = 0; d < skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        for (int row = 0; row < table->rows && columns[d] >= 0 && !c->slides; row++) {
            double value = table_at(table, row, columns[d]);
            if (value * unit >= c->low - stray && value * unit <= c->high + stray)
                continue;
            if (!evidence.misfits++)
                evidence = (Evidence){1, c->name, value, table->lines[row]};
            break;
        }
    }
    return evidence;
}

static bool has_angles(const Skeleton *skeleton, const Table *table, const int *columns) {
    for (int d = 0; d < skeleton->dof_count; d++)
        for (int row = 0; row < table->rows && columns[d] >= 0 && !skeleton_coordinate(skeleton, d)->slides;
             row++)
            if (table_at(table, row, columns[d]) != 0)
                return true;
    return false;
}

// Under inDegrees=yes OpenSim converts only coordinates of motion type Rotational, and leaves the others in
// radians. Other programs convert them all, which shows in the ranges. Returns the radians in one unit of the
// others.
static double settle_coupled_unit(Scope *scope, const Skeleton *skeleton, const Table *table,
                                  const int *all_columns, const char *key) {
    int *columns = COPY(scope, int, all_columns, skeleton->dof_count), count = 0;
    const char **names = NEW(scope, const char *, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        if (columns[d] < 0 || skeleton_coordinate(skeleton, d)->slides ||
            table->headings[columns[d]].unit.quantity ||
            coordinate_is_rotational(skeleton->body, skeleton->coordinate_of[d]))
            columns[d] = -1;
        else
            names[count++] = skeleton_coordinate(skeleton, d)->name;
    if (!has_angles(skeleton, table, columns))
        return 1;
    Evidence radians = find_misfits(skeleton, table, columns, 1, STRAY);
    if (radians.misfits > find_misfits(skeleton, table, columns, DEGREE, STRAY).misfits) {
        note(scope, (Place){table->path, radians.line},
             "warning: OpenSim would read %s as radians, for their motion type is Coupled; they are read as "
             "degrees, because %g radians is far outside the range of '%s'",
             list_names(scope, names, count), radians.value, radians.coordinate);
        return DEGREE;
    }
    note(scope, (Place){table->path, table->header_line},
         "as in OpenSim, coordinates of motion type Coupled are in radians whatever inDegrees says: %s. If "
         "they are in degrees, add %s degrees",
         list_names(scope, names, count), key);
    return 1;
}

// The radians in one unit of the angles whose columns state none.
static double settle_unit(Scope *scope, const Skeleton *skeleton, const Table *table, const int *all_columns,
                          MotionOptions options) {
    int *columns = COPY(scope, int, all_columns, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count && !options.angles; d++)
        if (columns[d] >= 0 && table->headings[columns[d]].unit.quantity)
            columns[d] = -1;
    AngleUnit stated = options.angles ? options.angles : table->angles;
    const char *key = angles_key(options);
    Evidence radians = find_misfits(skeleton, table, columns, 1, STRAY),
             degrees = find_misfits(skeleton, table, columns, DEGREE, STRAY);
    if (stated == ANGLES_RADIANS && radians.misfits && !degrees.misfits)
        note(scope, (Place){table->path, radians.line},
             "warning: %g radians is far outside the range of '%s'; if these are degrees, add %s degrees",
             radians.value, radians.coordinate, key);
    if (stated || !has_angles(skeleton, table, columns))
        return stated == ANGLES_DEGREES ? DEGREE : 1;
    bool in_degrees = radians.misfits > degrees.misfits;
    if (!in_degrees && (radians.misfits || !degrees.misfits))
        fail(scope, (Place){table->path, table->header_line},
             "the file does not say whether its angles are degrees or radians, and the coordinates' ranges "
             "do not settle "
             "it; add %s degrees or %s radians",
             key, key);
    const Evidence *against = in_degrees ? &radians : &degrees;
    note(scope, (Place){table->path, against->line},
         "the file states no unit; angles are read as %s, because %g %s is outside the range of '%s'",
         in_degrees ? "degrees" : "radians", against->value, in_degrees ? "radians" : "degrees",
         against->coordinate);
    return in_degrees ? DEGREE : 1;
}

// The SI size of the unit of a coordinate's column. The user's word outranks the column's own unit, and that
// outranks `angle_unit`, which is the table's.
static double column_unit(Scope *scope, const Table *table, int column, const Coordinate *coordinate,
                          double angle_unit, MotionOptions options) {
    const Heading *heading = &table->headings[column];
    Place header = {table->path, table->header_line};
    if (coordinate->slides)
        return heading_size(scope, heading, QUANTITY_LENGTH, 1, header);
    if (!options.angles)
        return heading_size(scope, heading, QUANTITY_ANGLE, angle_unit, header);
    if (heading->unit.quantity &&
        (heading->unit.quantity != QUANTITY_ANGLE || heading->unit.size != angle_unit))
        note(scope, header, "warning: the column '%s' is in '%s', but is read as %s, as asked", heading->text,
             heading->unit.text, options.angles == ANGLES_DEGREES ? "degrees" : "radians");
    return angle_unit;
}

static void check_sampling(Scope *scope, const char *path, const double *time, int rows,
                           MotionOptions options) {
    if (options.lowpass == 0)
        return;
    double rate = rows > 1 ? (rows - 1) / (time[rows - 1] - time[0]) : 0;
    if (options.lowpass >= rate / 2)
        fail(scope, IN_FILE(path), "the table has %g rows a second, so --lowpass must be below %g", rate,
             rate / 2);
}

// Speeds and accelerations are those of the cubic spline through the rows.
static void fill_dof(Scope *scope, RecordedMotion *trajectory, int dof, double *values,
                     MotionOptions options) {
    Scope *scratch = scope_child(scope);
    if (options.lowpass > 0)
        lowpass(scratch, trajectory->time, values, trajectory->rows, options.lowpass);
    Function spline = options.held ? function_linear(0, 0)
                                   : function_through(scratch, FUNCTION_SPLINE, trajectory->time, values,
                                                      trajectory->rows, NOWHERE);
    for (int row = 0; row < trajectory->rows; row++) {
        Motion motion = recorded_motion_row(trajectory, row);
        Jet jet = function_at(&spline, trajectory->time[row]);
        motion.q[dof] = values[row];
        motion.speed[dof] = jet.slope;
        motion.acceleration[dof] = jet.second_derivative;
    }
    scope_destroy(scratch);
}

MotionTable motion_table_of(Scope *scope, const Skeleton *skeleton, Table *table, MotionOptions options) {
    const char **names = NEW(scope, const char *, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        names[d] = skeleton_coordinate(skeleton, d)->name;
    const int *columns =
        table_columns(scope, table, names, skeleton->dof_count, WORDS("value"), "free coordinate",
                      options.in_scenario ? "are not tracked" : "stay at their defaults");
    double angle_unit = settle_unit(scope, skeleton, table, columns, options),
           *units = NEW(scope, double, skeleton->dof_count);
    double coupled_unit = !options.angles && table->angles == ANGLES_DEGREES
                              ? settle_coupled_unit(scope, skeleton, table, columns, angles_key(options))
                              : angle_unit;
    for (int d = 0; d < skeleton->dof_count; d++) {
        bool rotational = coordinate_is_rotational(skeleton->body, skeleton->coordinate_of[d]);
        if (columns[d] >= 0)
            units[d] = column_unit(scope, table, columns[d], skeleton_coordinate(skeleton, d),
                                   rotational ? angle_unit : coupled_unit, options);
    }
    check_sampling(scope, table->path, table->time, table->rows, options);
    return (MotionTable){table, columns, units, options.held};
}

static void unwrap_angles(Scope *scope, const Table *table, const Coordinate *coordinate, double *angles) {
    Unwrapping found = unwrap(table->time, angles, table->rows, coordinate->low, coordinate->high);
    if (found.wraps)
        note(scope, (Place){table->path, table->lines[found.first_wrap]},
             "'%s' wraps by a whole turn here (%d in all), and is made continuous", coordinate->name,
             found.wraps);
    if (found.first_jump)
        note(scope, (Place){table->path, table->lines[found.first_jump]},
             "warning: '%s' jumps by %.0f° here, and is taken to move that far; if it only wraps, unwrap it",
             coordinate->name, fabs(angles[found.first_jump] - angles[found.first_jump - 1]) / DEGREE);
}

void motion_table_values(Scope *scope, const Skeleton *skeleton, const MotionTable *source, int dof,
                         double *values) {
    const Table *table = source->table;
    const Coordinate *coordinate = skeleton_coordinate(skeleton, dof);
    for (int row = 0; row < table->rows; row++) {
        values[row] = table_at(table, row, source->columns[dof]) * source->units[dof];
        if (fabs(values[row]) > LONGEST)
            fail(scope, (Place){table->path, table->lines[row]},
                 "'%s' is %g, which no body could reach; mend the row", coordinate->name, values[row]);
    }
    // A whole turn of a geared coordinate is another pose.
    if (!source->held && coordinate_is_rotational(skeleton->body, skeleton->coordinate_of[dof]))
        unwrap_angles(scope, table, coordinate, values);
}

RecordedMotion recorded_motion_through(Scope *scope, const Skeleton *skeleton, const double *time,
                                       const double *poses, int rows, int stride, MotionOptions options,
                                       const char *path) {
    check_sampling(scope, path, time, rows, options);
    RecordedMotion trajectory = {rows, skeleton->dof_count, time,
                                 motion_create(scope, rows * skeleton->dof_count)};
    double *values = NEW(scope, double, rows);
    for (int d = 0; d < skeleton->dof_count; d++) {
        for (int row = 0; row < rows; row++)
            values[row] = poses[row * stride + d];
        fill_dof(scope, &trajectory, d, values, options);
    }
    return trajectory;
}

RecordedMotion recorded_motion_of(Scope *scope, const Skeleton *skeleton, Table *table,
                                  MotionOptions options) {
    MotionTable source = motion_table_of(scope, skeleton, table, options);
    int dofs = skeleton->dof_count, rows = source.table->rows;
    if ((double)rows * dofs > 2e8)
        fail(scope, IN_FILE(table->path),
             "rows times free coordinates is more than 200 million; split the motion");

    RecordedMotion trajectory = {rows, dofs, source.table->time, motion_create(scope, rows * dofs)};
    double *values = NEW(scope, double, rows);
    for (int d = 0; d < dofs; d++) {
        for (int row = 0; row < rows; row++)
            values[row] = skeleton->rest[d];
        if (source.columns[d] >= 0)
            motion_table_values(scope, skeleton, &source, d, values);
        fill_dof(scope, &trajectory, d, values, options);
    }
    return trajectory;
}

RecordedMotion recorded_motion_between(Scope *scope, RecordedMotion motion, double from, double until,
                                       const char *path) {
    RowRange range = rows_between(scope, motion.time, motion.rows, from, until, path);
    return (RecordedMotion){range.end - range.first, motion.dofs, motion.time + range.first,
                            recorded_motion_row(&motion, range.first)};
}
