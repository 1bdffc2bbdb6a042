// Muscles, ligaments, bushings, limits and actuators.
#include "base/text.h"
#include "body/import/osim_reader.h"
#include "body/model/muscle_settings.h"

#include <string.h>

static void list(OsimReader *reader, const Xml *element, const char *what) {
    body_ignore(reader->scope, reader->body,
                scope_format(reader->scope, "%s '%s': %s", element->tag, osim_name(element), what));
}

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
        moves[i] = coordinate ? (Driven){osim_coordinate(reader, coordinate, element->place), motion}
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

static void read_path_wrap(OsimReader *reader, const Xml *element, Path *path) {
    const char *name = xml_require(element, "wrap_object")->text;
    if (names_exact(&reader->idle_wraps, name) >= 0)
        return;
    if (names_exact(&reader->foreign_wraps, name) >= 0)
        fail(reader->scope, element->place,
             "cannot import the wrap object '%s': Sinew wraps over spheres, cylinders and ellipsoids. To go "
             "on "
             "without it, name it under 'leave_out' in a body file that imports this model",
             name);
    double range[2] = {-1, -1}; // counted from 1; below that, the path's own end
    xml_array(element, "range", range, 2);
    int last = path->point_count - 1;
    *APPEND(reader->scope, path->wraps, path->wrap_count) = (PathWrap){
        names_require(reader->scratch, &reader->body->wrap_names, name, "wrap object", element->place),
        (int)clamp(range[0] - 1, 0, last), range[1] < 1 ? last : (int)clamp(range[1] - 1, 0, last)};
}

static Path read_path(OsimReader *reader, const Xml *force) {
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
        read_path_wrap(reader, element, &path);
    }
    return path;
}

static void read_settings(const Xml *element, const MuscleSetting *settings, Muscle *muscle) {
    for (const MuscleSetting *s = settings; s->key; s++)
        muscle_set(
            muscle, s,
            xml_number_or(s->group ? xml_child(element, s->group) : element, s->tag, muscle_get(muscle, s)));
}

static void read_muscle(OsimReader *reader, const Xml *element) {
    HillKind kind = text_starts(element->tag, "Thelen2003Muscle") ? HILL_THELEN : HILL_MILLARD;
    Muscle *muscle = body_add_muscle(reader->scope, reader->body, osim_name(element), kind, element->place);
    muscle->force = 1000; // OpenSim's defaults
    muscle->fibre_length = 0.1;
    muscle->tendon_length = 0.2;
    muscle->pennation = xml_number_or(element, "pennation_angle", 0);
    read_settings(element, COMMON_SETTINGS, muscle);
    read_settings(element, curve_settings(kind), muscle);
    if (muscle->tendon_length < 0)
        osim_refuse(reader, element, "its tendon slack length is negative; correct it");
    // OpenSim's Thelen muscle has the flag too, but keeps its elastic tendon whatever that says.
    muscle->elastic_tendon =
        kind == HILL_THELEN ||
        !(xml_flag_or(element, "ignore_tendon_compliance", false) || xml_is(element, "RigidTendonMuscle"));
    if (kind == HILL_MILLARD && xml_flag_or(element, "ignore_activation_dynamics", false))
        muscle->activation_time = muscle->deactivation_time = 1e-5;
    if (muscle->fibre_damping > 0 || !muscle->elastic_tendon) // as OpenSim does, where no singularity looms
        muscle->millard.least_active = 0;
    muscle->path = read_path(reader, element);
    if (!xml_is(element, "Thelen2003Muscle") && !xml_is(element, "Millard2012EquilibriumMuscle"))
        list(reader, element,
             kind == HILL_THELEN ? "approximated by Thelen's curves" : "approximated by Millard's curves");
    if (xml_number_or(element, "max_control", 1) < 1)
        list(reader, element, "its max_control below 1 is not applied");
}

static void read_ligament(OsimReader *reader, const Xml *element) {
    Muscle *ligament =
        body_add_muscle(reader->scope, reader->body, osim_name(element), HILL_LIGAMENT, element->place);
    ligament->fibre_length = xml_number_or(element, "resting_length", 0);
    ligament->force = xml_number_or(element, "pcsa_force", 0);
    const Xml *curve = xml_child(element, "force_length_curve");
    for (const Xml *child = element->first; child; child = child->next)
        curve = strcmp(osim_name(child), "force_length_curve") == 0 ? child : curve;
    ligament->ligament = osim_function(reader, curve ? curve : xml_require(element, "force_length_curve"));
    ligament->path = read_path(reader, element);
}

static void read_bushing(OsimReader *reader, const Xml *element) {
    static const char *const TAGS[2][4] = {{"frame1", "body_1", "location_body_1", "orientation_body_1"},
                                           {"frame2", "body_2", "location_body_2", "orientation_body_2"}};
    Bushing *bushing = APPEND(reader->scope, reader->body->bushings, reader->body->bushing_count);
    *bushing = (Bushing){.name = scope_format(reader->scope, "%s", osim_name(element)),
                         .place = element->place,
                         .turn_stiffness = xml_vec3_or(element, "rotational_stiffness", vec3(0, 0, 0)),
                         .turn_damping = xml_vec3_or(element, "rotational_damping", vec3(0, 0, 0)),
                         .slide_stiffness = xml_vec3_or(element, "translational_stiffness", vec3(0, 0, 0)),
                         .slide_damping = xml_vec3_or(element, "translational_damping", vec3(0, 0, 0))};
    for (int i = 0; i < 2; i++) {
        Anchor anchor = osim_socket_anchor(reader, element, TAGS[i][0], TAGS[i][1]);
        bushing->bones[i] = reader->bone_of[anchor.index];
        bushing->frames[i] = frame_mul(anchor.frame, osim_frame(element, TAGS[i][2], TAGS[i][3]));
    }
}

static int coordinate_of(OsimReader *reader, const Xml *element) {
    return osim_coordinate(reader, xml_require(element, "coordinate")->text, element->place);
}

// This one force is given in degrees.
static void read_limit(OsimReader *reader, const Xml *element) {
    int coordinate = coordinate_of(reader, element);
    double unit = reader->body->coordinates[coordinate].slides ? 1 : DEGREE;
    *APPEND(reader->scope, reader->body->stops, reader->body->stop_count) =
        (Stop){.place = element->place,
               .coordinate = coordinate,
               .low = xml_number_or(element, "lower_limit", 0) * unit,
               .high = xml_number_or(element, "upper_limit", 0) * unit,
               .low_stiffness = xml_number_or(element, "lower_stiffness", 1) / unit,
               .high_stiffness = xml_number_or(element, "upper_stiffness", 1) / unit,
               .damping = xml_number_or(element, "damping", 0.001) / unit,
               .transition = xml_number_or(element, "transition", 0.1) * unit};
}

// A stop with no room between its ends.
static void read_spring(OsimReader *reader, const Xml *element) {
    double rest = xml_number_or(element, "rest_length", 0),
           stiffness = xml_number_or(element, "stiffness", 0);
    *APPEND(reader->scope, reader->body->stops, reader->body->stop_count) =
        (Stop){element->place, coordinate_of(reader, element),         rest, rest, stiffness,
               stiffness,      xml_number_or(element, "viscosity", 0), 0};
}

static void read_motor(OsimReader *reader, const Xml *element) {
    double strength = fabs(xml_number_or(element, "optimal_force", 1));
    *APPEND(reader->scope, reader->body->motors, reader->body->motor_count) =
        (Motor){scope_format(reader->scope, "%s", osim_name(element)), coordinate_of(reader, element),
                fmin(strength, LARGEST)};
    list(reader, element, "a reserve in static optimisation; it gives no force in a run");
}

void osim_read_force(OsimReader *reader, const Xml *force) {
    static const struct {
        const char *tag;
        void (*read)(OsimReader *, const Xml *);
    } READERS[] = {{"Ligament", read_ligament},          {"BushingForce", read_bushing},
                   {"CoordinateLimitForce", read_limit}, {"SpringGeneralizedForce", read_spring},
                   {"CoordinateActuator", read_motor},   {"ActivationCoordinateActuator", read_motor}};
    if (!osim_in_use(reader, force)) {
        list(reader, force, "switched off");
        return;
    }
    for (int i = 0; i < COUNT(READERS); i++)
        if (xml_is(force, READERS[i].tag)) {
            READERS[i].read(reader, force);
            return;
        }
    if (strstr(force->tag, "Muscle")) {
        read_muscle(reader, force);
    } else if (text_ends(force->tag, "Actuator")) {
        list(reader, force, "left out; only muscles are driven");
    } else if (xml_is(force, "HuntCrossleyForce") || xml_is(force, "ElasticFoundationForce") ||
               xml_is(force, "SmoothSphereHalfSpaceForce")) {
        list(reader, force, "left out; there is no ground contact");
        note(reader->scope, force->place, "warning: the contact force '%s' is left out", osim_name(force));
    } else {
        osim_refuse(
            reader, force,
            "Sinew has no such force. To go on without it, name it under 'leave_out' in a body file that "
            "imports this model");
    }
}
