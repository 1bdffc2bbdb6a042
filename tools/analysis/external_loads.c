#include "tools/analysis/external_loads.h"

#include "base/file.h"
#include "base/text.h"
#include "base/xml.h"

enum { FORCE, POINT, TORQUE, PARTS };

typedef struct {
    int bone, force_frame, point_frame;
    int columns[PARTS][3]; // -1 for a part that is not given
} ExternalForce;

struct ExternalLoads {
    const Table *table;
    ExternalForce *forces;
    int count;
};

// As in OpenSim, a part is the first three columns whose names start with its identifier.
static void find_columns(Scope *scope, const Table *table, const Xml *element, const char *tag,
                         int columns[3]) {
    const char *prefix = xml_text_or(element, tag, "Unassigned");
    int found = 0;
    columns[0] = -1;
    if (text_same(prefix, "Unassigned"))
        return;
    for (int c = 0; c < table->columns && found < 3; c++)
        if (text_starts(table->names[c], prefix))
            table_require_numbers(scope, table, columns[found++] = c);
    if (found < 3)
        fail(scope, xml_child(element, tag)->place,
             "'%s' should start three column names in %s, which has: %s", prefix, table->path,
             list_names(scope, table->names, table->columns));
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
    const char *data = path_beside(scope, path, file->text);
    ExternalLoads *loads = NEW(scope, ExternalLoads, 1);
    // OpenSim's tools store a full path from the machine that saved the file.
    const Table *table = loads->table =
        table_read(scope, file_exists(data) ? data : path_beside(scope, path, path_name(data)), file->place);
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
        find_columns(scope, table, element, "force_identifier", force->columns[FORCE]);
        find_columns(scope, table, element, "point_identifier", force->columns[POINT]);
        find_columns(scope, table, element, "torque_identifier", force->columns[TORQUE]);
    }
    if (table->time[0] > start + 1e-6 || table->time[table->rows - 1] < end - 1e-6)
        note(scope, IN_FILE(table->path),
             "warning: the loads cover only %g to %g s; their first and last rows hold outside that",
             table->time[0], table->time[table->rows - 1]);
    return loads;
}

void external_loads_apply(const ExternalLoads *loads, const Pose *pose, double time, Spatial *wrenches) {
    TableMoment moment = table_moment(loads->table, time);
    for (int f = 0; f < loads->count; f++) {
        const ExternalForce *force = &loads->forces[f];
        double parts[PARTS][3] = {0};
        for (int part = 0; part < PARTS; part++)
            for (int i = 0; i < 3 && force->columns[part][0] >= 0; i++)
                parts[part][i] = table_between(loads->table, moment, force->columns[part][i]);
        const Mat3 *axes = &pose->frames[force->force_frame].rotation;
        Vec3 point =
            frame_apply(&pose->frames[force->columns[POINT][0] < 0 ? force->bone : force->point_frame],
                        vec_from(parts[POINT]));
        Spatial wrench = wrench_at(point, mat_apply(axes, vec_from(parts[FORCE])));
        wrench.angular = vec_add(wrench.angular, mat_apply(axes, vec_from(parts[TORQUE])));
        wrenches[force->bone] = spatial_add(wrenches[force->bone], wrench);
    }
}
