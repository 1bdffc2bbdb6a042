#include "tools/run/effector_columns.h"

#include "tools/capture/unwrap.h"

// No head turns through more radians. A hand that is further from the origin, in metres, is in other units.
static const double WIDEST_TURN = 2 * M_PI, FARTHEST_HAND = 100;
static const char *const NO_VARIABLES[] = {NULL};

static const char *column_name(Scope *scope, const Effector *effector, bool prefixed, int index) {
    static const char *const PARTS[2][3] = {{"x", "y", "z"}, {"yaw", "pitch", "roll"}};
    const char *part = PARTS[effector->gazes][index];
    return prefixed ? scope_format(scope, "%s.%s", effector->name, part) : part;
}

static bool has_columns(Scope *scope, const Effector *effector, const Table *table, bool prefixed) {
    for (int i = 0; i < 3; i++)
        if (table_names(table, column_name(scope, effector, prefixed, i), NO_VARIABLES))
            return true;
    return false;
}

int effector_of_table(Scope *scope, const Body *body, const Table *table, const Yml *named) {
    if (named)
        return names_require(scope, &body->effector_names, yml_text(named), "effector", named->place);
    int found = -1;
    for (int e = 0; e < body->effector_names.count; e++) {
        if (!has_columns(scope, &body->effectors[e], table, true) &&
            !has_columns(scope, &body->effectors[e], table, false))
            continue;
        if (found >= 0)
            fail(scope, (Place){table->path, table->header_line},
                 "the columns fit both '%s' and '%s'; write 'track: {file: ..., effector: %s}', with an "
                 "event for each",
                 body->effectors[found].name, body->effectors[e].name, body->effectors[found].name);
        found = e;
    }
    return found;
}

static double largest_value(const Table *table, int column) {
    double largest = 0;
    for (int row = 0; row < table->rows; row++)
        largest = fmax(largest, fabs(table_at(table, row, column)));
    return largest;
}

// The radians in one unit of the columns that state none.
static double settle_angles(Scope *scope, const Table *table, const int *columns, AngleUnit angles) {
    Place header = {table->path, table->header_line};
    double largest = 0;
    for (int i = 0; i < 3; i++)
        if (columns[i] >= 0 && !table->headings[columns[i]].unit.quantity)
            largest = fmax(largest, largest_value(table, columns[i]));
    AngleUnit stated = angles ? angles : table->angles;
    if (stated || largest == 0)
        return stated == ANGLES_DEGREES ? DEGREE : 1;
    if (largest <= WIDEST_TURN)
        fail(scope, header,
             "the file does not say whether its angles are degrees or radians; add angles: degrees or "
             "angles: radians");
    note(scope, header,
         "the file states no unit; angles are read as degrees, because no head turns %g radians", largest);
    return DEGREE;
}

static void read_angles(Scope *scope, const Table *table, const int *columns, AngleUnit angles,
                        double *values[3]) {
    Place header = {table->path, table->header_line};
    double usual = settle_angles(scope, table, columns, angles);
    for (int i = 0; i < 3; i++) {
        if (columns[i] < 0)
            continue;
        double unit =
            angles ? usual : heading_size(scope, &table->headings[columns[i]], QUANTITY_ANGLE, usual, header);
        for (int row = 0; row < table->rows; row++)
            values[i][row] = unit * table_at(table, row, columns[i]);
        if (unwrap(table->time, values[i], table->rows, -M_PI / 2, M_PI / 2).wraps)
            note(scope, header, "the column '%s' wraps round, and is made continuous",
                 table->names[columns[i]]);
    }
}

static void read_points(Scope *scope, const Table *table, const int *columns, const char *const *names,
                        double *values[3]) {
    Place header = {table->path, table->header_line};
    for (int i = 0; i < 3; i++) {
        if (columns[i] < 0)
            fail(scope, header, "a hand needs all three of its positions; add the column '%s'", names[i]);
        const Heading *heading = &table->headings[columns[i]];
        double unit = heading_size(scope, heading, QUANTITY_LENGTH, 1, header);
        if (unit * largest_value(table, columns[i]) > FARTHEST_HAND)
            fail(scope, header, "the column '%s' goes past %g m; give its unit, as in '%s (mm)'",
                 heading->text, FARTHEST_HAND, names[i]);
        for (int row = 0; row < table->rows; row++)
            values[i][row] = unit * table_at(table, row, columns[i]);
    }
}

void effector_values(Scope *scope, const Effector *effector, Table *table, AngleUnit angles,
                     double *values[3]) {
    const char *names[3];
    for (int i = 0; i < 3; i++) {
        names[i] = column_name(scope, effector, has_columns(scope, effector, table, true), i);
        values[i] = NEW(scope, double, table->rows);
    }
    const int *columns =
        table_columns(scope, table, names, 3, NO_VARIABLES, effector->gazes ? "head angle" : "hand position",
                      effector->gazes ? "stay at 0" : "are needed");
    if (effector->gazes)
        read_angles(scope, table, columns, angles, values);
    else
        read_points(scope, table, columns, names, values);
}
