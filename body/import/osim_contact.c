// Contact spheres and half-spaces, and the forces between them. Each force's shapes become a group of
// colliders that meet only one another.
#include "base/file.h"
#include "base/text.h"
#include "body/import/osim_reader.h"

#include <string.h>

static const Xml *find_shape(OsimReader *reader, const char *path) {
    FOR_COMPONENTS(shape, reader, ROLE_CONTACT_SHAPE) {
        if (strcmp(osim_name(shape), path_name(path ? path : "")) == 0)
            return shape;
    }
    return NULL;
}

static bool is_usable(const Xml *shape) {
    return xml_is(shape, "ContactSphere") || xml_is(shape, "ContactHalfSpace");
}

// A shape that several forces use is named after each of the later ones too.
static Collider *add_collider(OsimReader *reader, const Xml *shape, const char *force) {
    Body *body = reader->body;
    const char *name = *osim_name(shape) ? osim_name(shape) : shape->tag;
    while (names_exact(&body->collider_names, name) >= 0)
        name = scope_format(reader->scratch, "%s_%s", name, force);
    Collider *collider = body_add_collider(reader->scope, body, name, shape->place);
    Anchor anchor = osim_socket_anchor(reader, shape, "frame", "body_name");
    collider->bone = reader->bone_of[anchor.index];
    collider->frame = frame_mul(anchor.frame, osim_frame(shape, "location", "orientation"));
    collider->meets_only_listed = true;
    if (xml_is(shape, "ContactSphere")) {
        collider->size.x = clamp(xml_number_or(shape, "radius", 0), 0, LONGEST);
    } else { // OpenSim's half-space fills x > 0
        collider->kind = COLLIDER_PLANE;
        collider->frame.rotation =
            mat_mul(collider->frame.rotation, (Mat3){{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}});
    }
    return collider;
}

static ContactMaterial read_parameters(const Xml *parameters, const Xml *force, double stiffness) {
    return (ContactMaterial){clamp(xml_number_or(parameters, "stiffness", stiffness), 0, STIFFEST),
                             clamp(xml_number_or(parameters, "dissipation", 0), 0, LONGEST),
                             clamp(xml_number_or(parameters, "static_friction", 0), 0, LONGEST),
                             clamp(xml_number_or(force, "transition_velocity", 0.01), 0, LONGEST),
                             clamp(xml_number_or(parameters, "dynamic_friction", 0), 0, LONGEST),
                             clamp(xml_number_or(parameters, "viscous_friction", 0), 0, LONGEST)};
}

static void use_shape(OsimReader *reader, const Xml *force, const char *path, ContactMaterial material,
                      int group) {
    const Xml *shape = find_shape(reader, path);
    if (!is_usable(shape)) {
        const char *what = scope_format(
            reader->scratch, "'%s' is no contact sphere or half-space, so it is left out", path ? path : "");
        osim_list(reader, force, what);
        note(reader->scope, force->place, "warning: in '%s', %s", osim_name(force), what);
        return;
    }
    Collider *collider = add_collider(reader, shape, reader->body->collider_groups.names[group]);
    collider->material = material;
    collider->group = *APPEND(reader->scope, collider->listed, collider->listed_count) = group;
}

static int add_group(OsimReader *reader, const Xml *force) {
    return body_collider_group(reader->scope, reader->body,
                               osim_new_name(reader, force, &reader->body->collider_groups), force->place);
}

void osim_read_hunt_crossley(OsimReader *reader, const Xml *force) {
    int group = add_group(reader, force);
    const char *set = xml_find(force, "contact_parameters") ? "contact_parameters"
                                                            : "HuntCrossleyForce::ContactParametersSet";
    FOR_MEMBERS(parameters, force, set) {
        ContactMaterial material = read_parameters(parameters, force, 0);
        char *rest, *names = scope_format(reader->scratch, "%s", xml_text_or(parameters, "geometry", ""));
        for (char *name = strtok_r(names, " \t\r\n", &rest); name; name = strtok_r(NULL, " \t\r\n", &rest))
            use_shape(reader, force, name, material, group);
    }
}

void osim_read_smooth_contact(OsimReader *reader, const Xml *force) {
    int group = add_group(reader, force);
    for (const char *const *socket = WORDS("sphere", "half_space"); *socket; socket++)
        use_shape(reader, force, osim_socket(force, *socket, ""), read_parameters(force, force, 1), group);
    osim_list(reader, force, "approximated by Hunt and Crossley's law, without its smoothing");
    xml_settle(force);
}

// A sphere that no force uses still meets a scenario's ground and things.
void osim_read_idle_shapes(OsimReader *reader) {
    FOR_COMPONENTS(shape, reader, ROLE_CONTACT_SHAPE) {
        if (names_exact(&reader->body->collider_names, osim_name(shape)) >= 0)
            continue;
        if (xml_is(shape, "ContactSphere") && names_find(reader->leave_out, osim_name(shape)) < 0)
            add_collider(reader, shape, "idle");
        else
            osim_leave_out(reader, shape, "left out; no contact force of Sinew's uses it");
    }
}
