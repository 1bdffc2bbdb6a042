// The paths of muscles and ligaments.
#include "base/text.h"
#include "body/import/osim_reader.h"

static const Driven *read_motion(OsimReader *reader, const Xml *element, Vec3 location) {
    static const char *const TAGS[3][4] = {{"x_location", "x_coordinate", "XAttachment", "XCoordinate"},
                                           {"y_location", "y_coordinate", "YAttachment", "YCoordinate"},
                                           {"z_location", "z_coordinate", "ZAttachment", "ZCoordinate"}};
    Driven *moves = NEW(reader->scope, Driven, 3);
    for (int i = 0; i < 3; i++) {
        const char *const *tags = xml_child(element, TAGS[i][2]) ? TAGS[i] + 2 : TAGS[i];
        const Xml *function = xml_child(element, tags[0]);
        const char *coordinate = osim_socket(element, tags[1], tags[1]);
        moves[i] = driven_constant(vec_at(location, i));
        if (!xml_first(function))
            continue;
        Function motion = osim_function(reader, function);
        moves[i] = coordinate ? (Driven){.coordinate = osim_coordinate(reader, coordinate, element->place),
                                         .function = motion}
                              : driven_constant(function_at(&motion, 0).value);
    }
    return moves;
}

static PathPoint read_point(OsimReader *reader, const Xml *element) {
    Anchor anchor = osim_socket_anchor(reader, element, "parent_frame", "body");
    Vec3 location = xml_vec3_or(element, "location", xml_vec3_or(element, "attachment", vec3(0, 0, 0)));
    PathPoint point = path_point(reader->bone_of[anchor.index], frame_apply(&anchor.frame, location));
    if (text_starts(element->tag, "Moving")) {
        if (vec_length(anchor.frame.origin) + vec_length(rotation_to_vector(anchor.frame.rotation)) > 0)
            osim_refuse(reader, element, "it moves in an offset frame; attach it to the body itself");
        point.moves = read_motion(reader, element, location);
        point.at = vec3(0, 0, 0);
    } else if (xml_is(element, "ConditionalPathPoint") || xml_is(element, "MuscleViaPoint")) {
        double range[2] = {0};
        xml_array(element, "range", range, 2);
        point.condition =
            osim_coordinate(reader, osim_socket(element, "coordinate", "coordinate"), element->place);
        point.low = range[0];
        point.high = range[1];
    } else if (!xml_is(element, "PathPoint") && !xml_is(element, "MusclePoint")) {
        osim_refuse(reader, element, "Sinew has no such path point; use a PathPoint");
    }
    return point;
}

Path osim_read_path(OsimReader *reader, const Xml *force) {
    Path path = {0};
    bool old = xml_child(force, "MusclePointSet");
    const Xml *owner = old ? force : xml_child(force, "GeometryPath");
    if (!owner)
        owner = xml_child(xml_child(force, "path"), "GeometryPath");
    if (!owner)
        osim_refuse(reader, force, "it has no GeometryPath; give it a path of points");
    FOR_MEMBERS(element, owner, old ? "MusclePointSet" : "PathPointSet") {
        *APPEND(reader->scope, path.points, path.point_count) = read_point(reader, element);
    }
    FOR_MEMBERS(element, owner, old ? "MuscleWrapSet" : "PathWrapSet") {
        osim_read_path_wrap(reader, element, &path);
    }
    return path;
}
