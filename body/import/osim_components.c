// Finds a model's components, in its sets and nested in one another, and sorts them by role.
#include "base/text.h"
#include "body/import/osim_reader.h"

#include <string.h>

static void add(OsimReader *reader, const Xml *element, Role role) {
    Components *list = &reader->components[role];
    *APPEND(reader->scratch, list->elements, list->count) = element;
}

static bool only_observes(const Xml *element) {
    return text_ends(element->tag, "Reporter") || text_ends(element->tag, "Probe") ||
           xml_is(element, "Station") || xml_is(element, "IMU") || strstr(element->tag, "Metabolics");
}

// Frames, and the shapes on them, are read with the geometry.
static void sort_component(OsimReader *reader, const Xml *element, bool nested) {
    if (xml_is(element, "PhysicalOffsetFrame") || text_ends(element->tag, "Set"))
        return;
    if (xml_is(element, "Body"))
        add(reader, element, ROLE_BODY);
    else if (text_ends(element->tag, "Joint"))
        add(reader, element, ROLE_JOINT);
    else if (xml_is(element, "Marker"))
        add(reader, element, ROLE_MARKER);
    else if (text_starts(element->tag, "Contact"))
        add(reader, element, ROLE_CONTACT_SHAPE);
    else if (only_observes(element) || text_ends(element->tag, "Controller") ||
             xml_child(element, "socket_frame"))
        osim_leave_out(reader, element, "left out");
    else if (!nested || body_corrects(reader->body))
        add(reader, element, strstr(element->tag, "Constraint") ? ROLE_CONSTRAINT : ROLE_FORCE);
}

// `lists` is whether the element's children are components.
static void find_nested(OsimReader *reader, const Xml *element, bool lists) {
    for (const Xml *child = element->first; child; child = child->next) {
        if (xml_is(child, "defaults") || xml_is(child, "groups"))
            continue;
        if (lists)
            sort_component(reader, child, true);
        bool own_list = xml_is(child, "components") && element != reader->model,
             set_list = xml_is(child, "objects") && xml_is(element->parent, "components");
        find_nested(reader, child, own_list || set_list);
    }
}

// The order is that of the bones, coordinates and muscles, which stored nets rely on.
void osim_find_components(OsimReader *reader) {
    static const char *const SETS[ROLES] = {"BodySet",  "JointSet",  "ConstraintSet",
                                            "ForceSet", "MarkerSet", "ContactGeometrySet"};
    for (Role role = 0; role < ROLES; role++)
        FOR_MEMBERS(element, reader->model, SETS[role]) {
            add(reader, element, role);
        }
    for (const char *const *set = WORDS("ComponentSet", "components"); *set; set++)
        FOR_MEMBERS(element, reader->model, *set) {
            sort_component(reader, element, false);
        }
    find_nested(reader, reader->model, false);
}
