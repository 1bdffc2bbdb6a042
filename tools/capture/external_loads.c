#include "tools/capture/external_loads.h"

#include "base/file.h"
#include "base/text.h"
#include "tools/capture/setup_file.h"
#include "tools/capture/trial.h"

#include <string.h>

enum { FORCE, POINT, TORQUE, PARTS };

typedef struct {
    int bone, force_frame, point_frame;
    int columns[PARTS][3];  // -1 for a part that is not given
    double units[PARTS][3]; // the N, m or N·m in one of each column's units
} ExternalForce;

struct ExternalLoads {
    const Table *table;
    ExternalForce *forces;
    int count;
    Mat3 turn; // from the table's axes to the ground's
};

// How a column's name may fit an identifier, from the loosest way to the strictest.
typedef enum { FIT_ANY_CASE, FIT_START, FIT_AXIS_ONLY } Fit;

// F1 fits F1_x and F11, but not F10_x, which is another plate's.
static bool fits(const Heading *heading, const char *identifier, Fit fit) {
    size_t length = strlen(identifier);
    if (!text_starts(heading->text, identifier) ||
        (fit == FIT_START && strncmp(heading->text, identifier, length) != 0))
        return false;
    const char *rest = length < strlen(heading->name) ? heading->name + length : "";
    if (strchr("0123456789", identifier[length - 1]) && strspn(rest, "0123456789") && strpbrk(rest, "xyzXYZ"))
        return false;
    rest += strspn(rest, "_.:- ");
    return fit != FIT_AXIS_ONLY || (strlen(rest) == 1 && strchr("xyzXYZ", *rest));
}

// Where the names first differ, they have x, y and z, or 1, 2 and 3. Otherwise their order stands.
static void order_by_axis(Scope *scope, const Table *table, int columns[3]) {
    const char *names[] = {table->names[columns[0]], table->names[columns[1]], table->names[columns[2]]};
    size_t at = 0;
    while (names[0][at] && names[0][at] == names[1][at] && names[0][at] == names[2][at])
        at++;
    int ordered[] = {-1, -1, -1};
    for (int i = 0; i < 3; i++) {
        const char *axes = "xyzXYZ123", *axis = names[i][at] ? strchr(axes, names[i][at]) : NULL;
        if (!axis || ordered[(axis - axes) % 3] >= 0)
            return;
        ordered[(axis - axes) % 3] = columns[i];
    }
    if (memcmp(columns, ordered, sizeof ordered) != 0)
        note(scope, (Place){table->path, table->header_line},
             "%s are taken by their names; OpenSim would take them in this order as x, y and z",
             list_names(scope, names, 3));
    memcpy(columns, ordered, sizeof ordered);
}

// A unit over the first of the three columns, as from a merged cell, holds for those that state none.
static void find_units(Scope *scope, const Table *table, const int columns[3], Quantity quantity,
                       double units[3]) {
    const Heading *x = &table->headings[columns[0]], *y = &table->headings[columns[1]];
    // In force[0] and plate/Fx, what looks like a unit is the axis.
    bool axes = x->source == SOURCE_BRACKETS && !strcmp(x->name, y->name) && strcmp(x->text, y->text) != 0;
    Place header = {table->path, table->header_line};
    for (int i = 0; i < 3; i++)
        units[i] =
            axes ? 1 : heading_size(scope, &table->headings[columns[i]], quantity, i ? units[0] : 1, header);
}

// As in OpenSim, a part is the three columns whose names start with its identifier.
static void find_columns(Scope *scope, const Table *table, const Xml *element, int part,
                         ExternalForce *force) {
    static const char *const TAGS[] = {"force_identifier", "point_identifier", "torque_identifier"};
    static const Quantity QUANTITIES[] = {QUANTITY_FORCE, QUANTITY_LENGTH, QUANTITY_MOMENT};
    const char *identifier = xml_text_or(element, TAGS[part], "Unassigned");
    int *columns = force->columns[part], found = 0;
    columns[0] = -1;
    if (text_same(identifier, "Unassigned"))
        return;
    for (Fit fit = 0; fit <= FIT_AXIS_ONLY && found != 3; fit++) {
        found = 0;
        for (int c = 0; c < table->columns; c++)
            if (fits(&table->headings[c], identifier, fit) && found++ < 3)
                columns[found - 1] = c;
    }
    if (found != 3)
        fail(scope, xml_child(element, TAGS[part])->place,
             "'%s' should start exactly three column names in %s; change it or them. The table has: %s",
             identifier, table->path, list_names(scope, table->names, table->columns));
    order_by_axis(scope, table, columns);
    find_units(scope, table, columns, QUANTITIES[part], force->units[part]);
}

// Zero for a part that is not given.
static Vec3 part_at(const Table *table, const ExternalForce *force, int part, int row) {
    double xyz[3] = {0};
    for (int i = 0; i < 3 && force->columns[part][0] >= 0; i++)
        xyz[i] = table_at(table, row, force->columns[part][i]) * force->units[part][i];
    return vec_from(xyz);
}

// With no force on a plate there is no centre of pressure, and so no torque about it.
static void check_gaps(Scope *scope, const Table *table, const ExternalForce *force) {
    bool has_force = force->columns[FORCE][0] >= 0;
    for (int part = 0; part < PARTS; part++)
        for (int i = 0; i < 3 && force->columns[part][0] >= 0; i++) {
            int column = force->columns[part][i];
            if (part == FORCE || !has_force)
                table_require_numbers(scope, table, column);
            for (int row = 0; row < table->rows; row++) {
                double size =
                    isnan(table_at(table, row, column)) ? vec_length(part_at(table, force, FORCE, row)) : 0;
                if (size > 0 && table->faults[column].line == table->lines[row])
                    table_require_numbers(scope, table, column);
                if (size > 0)
                    fail(scope, (Place){table->path, table->lines[row]},
                         "'%s' is not a number, though the force is %g N; mend the row", table->names[column],
                         size);
            }
        }
}

static int find_bone(Scope *scope, const Body *body, const Xml *element, const char *tag) {
    return names_require(scope, &body->bone_names, path_name(xml_text_or(element, tag, "ground")), "body",
                         element->place);
}

ExternalLoads *external_loads_read(Scope *scope, const Body *body, const char *path, double start,
                                   double end) {
    const Xml *root = xml_load(scope, path, NOWHERE),
              *set = xml_is(root, "ExternalLoads") ? root : xml_require(root, "ExternalLoads");
    const Xml *file = xml_require(set, "datafile");
    const char *data = setup_path(set, "datafile");
    if (!data)
        fail(scope, file->place, "<datafile> names no file; name the table of forces");
    ExternalLoads *loads = NEW(scope, ExternalLoads, 1);
    loads->turn = MAT3_IDENTITY;
    const Table *table = loads->table = table_read(scope, data, file->place);
    for (const Xml *element = xml_first(xml_require(set, "objects")); element; element = element->next) {
        if (!xml_is(element, "ExternalForce"))
            fail(scope, element->place,
                 "<%s> is not an <ExternalForce>; save the file again from OpenSim 3 or later", element->tag);
        if (!xml_flag_or(element, "appliesForce", true) || xml_flag_or(element, "isDisabled", false))
            continue;
        xml_require(element, "applied_to_body");
        ExternalForce *force = APPEND(scope, loads->forces, loads->count);
        force->bone = find_bone(scope, body, element, "applied_to_body");
        force->force_frame = find_bone(scope, body, element, "force_expressed_in_body");
        force->point_frame = find_bone(scope, body, element, "point_expressed_in_body");
        for (int part = 0; part < PARTS; part++)
            find_columns(scope, table, element, part, force);
        check_gaps(scope, table, force);
    }
    if (table->time[0] > start + 1e-6 || table->time[table->rows - 1] < end - 1e-6)
        note(scope, IN_FILE(table->path),
             "warning: the loads cover only %g to %g s; their first and last rows hold outside that",
             table->time[0], table->time[table->rows - 1]);
    return loads;
}

ExternalLoads *external_loads_on_feet(Scope *scope, const Table *table, const int bones[2]) {
    ExternalLoads *loads = NEW(scope, ExternalLoads, 1);
    *loads = (ExternalLoads){table, NEW(scope, ExternalForce, 2), 2, MAT3_IDENTITY};
    for (int side = 0; side < 2; side++) {
        loads->forces[side].bone = bones[side];
        for (int i = 0; i < 3 * PARTS; i++) {
            loads->forces[side].columns[i / 3][i % 3] =
                (i / 3 == TORQUE ? 12 + 3 * side + i % 3 : 6 * side + i);
            loads->forces[side].units[i / 3][i % 3] = 1;
        }
    }
    return loads;
}

bool external_loads_turn_upright(ExternalLoads *loads, Vec3 up) {
    Vec3 sum = {0};
    for (const ExternalForce *force = loads->forces; force < loads->forces + loads->count; force++)
        for (int row = 0; row < loads->table->rows && force->force_frame == GROUND; row++)
            sum = vec_add(sum, part_at(loads->table, force, FORCE, row));
    bool along = vec_dot(vec_unit(sum), up) > 0.9;
    loads->turn = along ? turn_upright(up) : MAT3_IDENTITY;
    return along;
}

// A missing point is the other row's, and a missing torque is zero.
static Vec3 part_between(const Table *table, const ExternalForce *force, int part, TableMoment moment) {
    Vec3 ends[] = {part_at(table, force, part, moment.before), part_at(table, force, part, moment.after)};
    for (int i = 0; i < 2; i++)
        if (isnan(vec_length(ends[i])))
            ends[i] = part == POINT && !isnan(vec_length(ends[!i])) ? ends[!i] : vec3(0, 0, 0);
    return vec_lerp(ends[0], ends[1], moment.share);
}

void external_loads_apply(const ExternalLoads *loads, const Pose *pose, double time, Spatial *wrenches) {
    TableMoment moment = table_moment(loads->table, time);
    for (int f = 0; f < loads->count; f++) {
        const ExternalForce *force = &loads->forces[f];
        Vec3 parts[PARTS];
        for (int part = 0; part < PARTS; part++)
            parts[part] = part_between(loads->table, force, part, moment);
        const Mat3 *axes =
            force->force_frame == GROUND ? &loads->turn : &pose->frames[force->force_frame].rotation;
        int frame = force->columns[POINT][0] < 0 ? force->bone : force->point_frame;
        Vec3 point = frame == GROUND ? mat_apply(&loads->turn, parts[POINT])
                                     : frame_apply(&pose->frames[frame], parts[POINT]);
        Spatial wrench = wrench_at(point, mat_apply(axes, parts[FORCE]));
        wrench.angular = vec_add(wrench.angular, mat_apply(axes, parts[TORQUE]));
        wrenches[force->bone] = spatial_add(wrenches[force->bone], wrench);
    }
}
