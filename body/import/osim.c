// An OpenSim document as a whole.
#include "base/file.h"
#include "base/text.h"
#include "body/import/load.h"
#include "body/import/osim_reader.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST_VERSION = 10901, NEXT_MAJOR_VERSION = 50000 };

// A <defaults> block gives, for each tag, the properties that other elements leave out.
static void apply_defaults(Xml *element, const Xml *defaults) {
    if (xml_is(element, "defaults"))
        return;
    if (*element->tag < 'a')
        element->defaults = xml_find(defaults, element->tag);
    for (Xml *child = element->first; child; child = child->next)
        apply_defaults(child, defaults);
}

static void list_set(OsimReader *reader, const char *set, const char *what) {
    int count = 0;
    FOR_MEMBERS(member, reader->model, set) {
        count++;
    }
    xml_settle(xml_child(reader->model, set));
    if (count)
        body_ignore(reader->scope, reader->body,
                    scope_format(reader->scope, "%s (%d): %s", set, count, what));
}

// Whether it could be read. `reader` fails into a trial scope.
static bool read_marker(OsimReader *reader, const Xml *element, Scope *keeper) {
    if (CATCH(reader->scope))
        return false;
    Anchor anchor = osim_socket_anchor(reader, element, "parent_frame", "body");
    char *rest, *words = scope_format(reader->scope, "%s", xml_text_or(element, "location", "0 0 0"));
    double xyz[3];
    for (int i = 0; i < 3; i++) {
        const char *word = strtok_r(i ? NULL : words, " \t\r\n", &rest);
        if (!word || !text_number(word, &xyz[i]) || fabs(xyz[i]) > LONGEST)
            return false;
    }
    names_add(reader->scope, &(Names){0}, osim_name(element), "marker", element->place);
    if (reader->body->marker_names.count == MOST_MARKERS)
        return false;
    body_set_marker(keeper, reader->body,
                    (Marker){osim_name(element), reader->bone_of[anchor.index],
                             frame_apply(&anchor.frame, vec_from(xyz)),
                             text_same(xml_text_or(element, "fixed", ""), "true")},
                    element->place);
    return true;
}

// No fault in a marker keeps a model from loading.
static void read_markers(OsimReader *reader) {
    OsimReader trial = *reader;
    trial.scope = trial.scratch = scope_trial(reader->scratch);
    FOR_COMPONENTS(element, reader, ROLE_MARKER) {
        xml_settle(element);
        if (!read_marker(&trial, element, reader->scope))
            osim_list(reader, element, "its name, frame or location cannot be used, so it is left out");
    }
    xml_settle(xml_child(reader->model, "MarkerSet"));
}

static void guess_feet(Body *body) {
    static const char *const NAMES[][2] = {
        {"talus_r", "talus_l"}, {"calcn_r", "calcn_l"}, {"foot_r", "foot_l"}, {"r_foot", "l_foot"}};
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < COUNT(NAMES) && body->feet[side] == GROUND; i++)
            body->feet[side] = max_int(GROUND, names_find(&body->bone_names, NAMES[i][side]));
}

static bool has_part(const Xml *element, const char *name) {
    for (const Xml *child = element->first; child; child = child->next)
        if (text_same(osim_name(child), name) || has_part(child, name))
            return true;
    return false;
}

void body_read_osim(Scope *scope, Body *body, const char *path, const Names *leave_out, Place named_at) {
    OsimReader reader = {.scope = scope, .scratch = scope_child(scope), .body = body, .leave_out = leave_out};
    Xml *document = xml_load(reader.scratch, path, named_at);
    reader.model = xml_child(document, "Model");
    if (!xml_is(document, "OpenSimDocument") || !reader.model)
        fail(scope, document->place,
             "this is not an OpenSim model of version 1.9 or later; save it again from OpenSim");
    long version = strtol(xml_attribute(document, "Version", "0"), NULL, 10);
    if (version < OLDEST_VERSION || version >= NEXT_MAJOR_VERSION)
        fail(scope, document->place,
             "file version %ld is not from OpenSim 1.9 to 4.x; save it again from one of those", version);
    for (int i = 0; i < leave_out->count; i++)
        if (!has_part(reader.model, leave_out->names[i]))
            fail(scope, named_at, "'leave_out' names '%s', which the model lacks; check the name",
                 leave_out->names[i]);
    const Xml *defaults = xml_child(reader.model, "defaults");
    if (xml_first(defaults))
        apply_defaults(document, defaults);
    const char *unit = xml_text_or(reader.model, "length_units", "meters");
    if (!text_same(unit, "m") && !text_starts(unit, "met") && !text_same(unit, "Unassigned"))
        body_ignore(
            scope, body,
            scope_format(scope, "length_units '%s': lengths are read as metres, as OpenSim does", unit));

    body->gravity = xml_vec3_or(reader.model, "gravity", body->gravity);
    osim_find_components(&reader);
    osim_read_skeleton(&reader);
    osim_read_constraints(&reader);
    osim_read_geometry(&reader);
    FOR_COMPONENTS(force, &reader, ROLE_FORCE) {
        osim_read_force(&reader, force);
    }
    osim_read_idle_shapes(&reader);
    guess_feet(body);
    read_markers(&reader);
    list_set(&reader, "ControllerSet", "controllers are left out");
    list_set(&reader, "ProbeSet", "probes are left out");
    osim_list_unused(&reader);
    scope_destroy(reader.scratch);
}
