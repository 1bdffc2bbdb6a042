// What is fixed to each frame: the meshes and shapes that draw it, and its wrap objects.
#include "base/file.h"
#include "base/text.h"
#include "body/import/osim_reader.h"

#include <string.h>

static Shape *add_shape(OsimReader *reader, const Xml *element, Anchor anchor, ShapeKind kind, Vec3 size) {
    Bone *bone = &reader->body->bones[reader->bone_of[anchor.index]];
    Shape *shape = APPEND(reader->scope, bone->shapes, bone->shape_count);
    *shape = (Shape){.kind = kind, .place = element->place, .frame = anchor.frame, .size = size};
    return shape;
}

// Looks where OpenSim does: beside the model, and in a Geometry folder there or one above.
static void add_mesh(OsimReader *reader, const Xml *element, Anchor anchor, const char *file, Vec3 scale) {
    static const char *const FOLDERS[] = {"", "Geometry/", "geometry/", "../Geometry/"};
    const char *path = NULL;
    for (int i = 0; i < COUNT(FOLDERS) && !(path && file_exists(path)); i++)
        path = path_beside(reader->scratch, element->place.file,
                           scope_format(reader->scratch, "%s%s", FOLDERS[i], file));
    add_shape(reader, element, anchor, SHAPE_MESH, scale)->file =
        file_exists(path) ? scope_format(reader->scope, "%s", path)
                          : path_beside(reader->scope, element->place.file, file);
}

static void read_attached(OsimReader *reader, const Xml *element, Anchor anchor) {
    Vec3 scale = xml_vec3_or(element, "scale_factors", vec3(1, 1, 1));
    double radius = xml_number_or(element, "radius", 0);
    Vec3 radii = xml_vec3_or(element, xml_is(element, "Brick") ? "half_lengths" : "radii",
                             vec3(radius, xml_number_or(element, "half_height", radius), radius));
    radii = vec_times(radii, scale);
    if (!xml_flag_or(xml_child(element, "Appearance"), "visible", true))
        return;
    if (xml_text_or(element, "mesh_file", NULL))
        add_mesh(reader, element, anchor, xml_text_or(element, "mesh_file", ""), scale);
    else if (radii.x > 0 && radii.y > 0 && radii.z > 0)
        add_shape(reader, element, anchor, SHAPE_ELLIPSOID, radii);
}

// Before 4.0. A transform is three angles and then a translation.
static Frame old_transform(const Xml *element) {
    double values[6] = {0};
    xml_array(element, "transform", values, 6);
    return (Frame){rotation_from_xyz(vec_from(values)), vec_from(values + 3)};
}

static void read_visible_object(OsimReader *reader, const Xml *visible, Anchor anchor) {
    Vec3 scale = xml_vec3_or(visible, "scale_factors", vec3(1, 1, 1));
    char *rest, *files = scope_format(reader->scratch, "%s", xml_text_or(visible, "geometry_files", ""));
    anchor.frame = old_transform(visible);
    for (char *file = strtok_r(files, " \t\r\n", &rest); file; file = strtok_r(NULL, " \t\r\n", &rest))
        add_mesh(reader, visible, anchor, file, scale);
    FOR_MEMBERS(element, visible, "GeometrySet") {
        add_mesh(reader, element, (Anchor){anchor.index, frame_mul(anchor.frame, old_transform(element))},
                 xml_text_or(element, "geometry_file", ""),
                 vec_times(scale, xml_vec3_or(element, "scale_factors", vec3(1, 1, 1))));
    }
}

static void read_frames(OsimReader *reader, const Xml *element) {
    if (xml_is(element, "Body") || xml_is(element, "Ground") || xml_is(element, "PhysicalOffsetFrame")) {
        Anchor anchor = osim_anchor(reader, element);
        FOR_MEMBERS(wrap, element, "WrapObjectSet") {
            osim_read_wrap(reader, wrap, anchor);
        }
        FOR_MEMBERS(attached, element, "attached_geometry") {
            read_attached(reader, attached, anchor);
        }
        read_visible_object(reader, xml_child(element, "VisibleObject"), anchor);
    }
    for (const Xml *child = element->first; child; child = child->next)
        if (!xml_is(child, "defaults") && !xml_is(child, "GeometryPath"))
            read_frames(reader, child);
}

void osim_read_geometry(OsimReader *reader) {
    read_frames(reader, reader->model);
}
