// Ligaments, springs, bushings, limits and actuators.
#include "base/text.h"
#include "body/import/osim_reader.h"
#include "body/model/muscle_settings.h"

#include <string.h>

static const double SHORTEST_LIGAMENT = 1e-5; // m

static Muscle *add_ligament(OsimReader *reader, const Xml *element, double rest_length) {
    Body *body = reader->body;
    Muscle *ligament =
        body_add_muscle(reader->scope, body, osim_new_name(reader, element, &body->ligament_names),
                        HILL_LIGAMENT, element->place);
    ligament->fibre_length = rest_length == 0 ? SHORTEST_LIGAMENT : rest_length;
    return ligament;
}

static void read_ligament(OsimReader *reader, const Xml *element) {
    Muscle *ligament = add_ligament(reader, element, xml_number_or(element, "resting_length", 0));
    const Xml *curve = osim_curve(element, "force_length_curve");
    ligament->force = xml_number_or(element, "pcsa_force", 0);
    ligament->ligament = curve ? osim_function(reader, curve) : delp_passive_curve(reader->scope);
    ligament->path = osim_read_path(reader, element);
}

static Muscle *add_linear_spring(OsimReader *reader, const Xml *element, const char *rest_length) {
    Muscle *spring = add_ligament(reader, element, xml_number_or(element, rest_length, 0));
    spring->force = xml_number_or(element, "stiffness", 1) * spring->fibre_length;
    spring->ligament = function_linear(1, -1);
    return spring;
}

static void read_path_spring(OsimReader *reader, const Xml *element) {
    add_linear_spring(reader, element, "resting_length")->path = osim_read_path(reader, element);
}

static void read_point_spring(OsimReader *reader, const Xml *element) {
    Muscle *spring = add_linear_spring(reader, element, "rest_length");
    spring->path = (Path){.points = NEW(reader->scope, PathPoint, 2), .point_count = 2};
    for (int i = 0; i < 2; i++) {
        const char *socket = i ? "body2" : "body1";
        Anchor anchor = osim_socket_anchor(reader, element, socket, socket);
        Vec3 point = xml_vec3_or(element, i ? "point2" : "point1", vec3(0, 0, 0));
        spring->path.points[i] = path_point(reader->bone_of[anchor.index], frame_apply(&anchor.frame, point));
    }
    if (spring->fibre_length > SHORTEST_LIGAMENT)
        osim_list(reader, element, "approximated by a ligament, which pulls but does not push");
}

// Blankevoort et al. 1991: F = k ε² / 2εt up to the transition strain εt, and k (ε - εt / 2) beyond.
static void read_blankevoort(OsimReader *reader, const Xml *element) {
    enum { TOE_KNOTS = 13 };
    Muscle *ligament = add_ligament(reader, element, xml_number_or(element, "slack_length", 0));
    double toe = fmax(1e-6, xml_number_or(element, "transition_strain", 0.06)), x[TOE_KNOTS + 1],
           y[TOE_KNOTS + 1];
    for (int i = 0; i <= TOE_KNOTS; i++) {
        double strain = i < TOE_KNOTS ? toe * i / (TOE_KNOTS - 1) : 2 * toe;
        x[i] = 1 + strain;
        y[i] = strain < toe ? square(strain) / (2 * toe) : strain - toe / 2;
    }
    ligament->force = xml_number_or(element, "linear_stiffness", 1);
    ligament->ligament =
        function_through(reader->scope, FUNCTION_PIECEWISE_LINEAR, x, y, COUNT(x), element->place);
    ligament->path = osim_read_path(reader, element);
    if (xml_number_or(element, "damping_coefficient", 0.003) != 0)
        osim_list(reader, element, "its damping is left out");
}

static void read_bushing(OsimReader *reader, const Xml *element) {
    Bushing *bushing = APPEND(reader->scope, reader->body->bushings, reader->body->bushing_count);
    *bushing = (Bushing){.name = scope_format(reader->scope, "%s", osim_name(element)),
                         .place = element->place,
                         .turn_stiffness = xml_vec3_or(element, "rotational_stiffness", vec3(0, 0, 0)),
                         .turn_damping = xml_vec3_or(element, "rotational_damping", vec3(0, 0, 0)),
                         .slide_stiffness = xml_vec3_or(element, "translational_stiffness", vec3(0, 0, 0)),
                         .slide_damping = xml_vec3_or(element, "translational_damping", vec3(0, 0, 0))};
    osim_linked_frames(reader, element, bushing->bones, bushing->frames);
}

static int coordinate_of(OsimReader *reader, const Xml *element) {
    return osim_coordinate(reader, xml_require(element, "coordinate")->text, element->place);
}

// A limit is given in degrees, but only on a coordinate of motion type Rotational.
static void read_limit(OsimReader *reader, const Xml *element) {
    Body *body = reader->body;
    int coordinate = coordinate_of(reader, element);
    bool degrees = !body->coordinates[coordinate].slides &&
                   (coordinate_is_rotational(body, coordinate) || !body_corrects(body));
    double unit = degrees ? DEGREE : 1;
    Stop stop = {.place = element->place,
                 .coordinate = coordinate,
                 .low = xml_number_or(element, "lower_limit", 0) * unit,
                 .high = xml_number_or(element, "upper_limit", 0) * unit,
                 .low_stiffness = xml_number_or(element, "lower_stiffness", 1) / unit,
                 .high_stiffness = xml_number_or(element, "upper_stiffness", 1) / unit,
                 .damping = xml_number_or(element, "damping", 0.001) / unit,
                 .transition = xml_number_or(element, "transition", 0.1) * unit};
    if (stop.low > stop.high) { // between such ends both springs push, so each is a stop of its own
        Stop *upper = APPEND(reader->scope, body->stops, body->stop_count);
        *upper = stop;
        upper->low = -INFINITY;
        stop.high = INFINITY;
    }
    *APPEND(reader->scope, body->stops, body->stop_count) = stop;
}

static void leave_out_force(OsimReader *reader, const Xml *force, const char *why) {
    osim_leave_out(reader, force, scope_format(reader->scratch, "left out; %s", why));
    note(reader->scope, force->place, "warning: the %s '%s' is left out: %s", force->tag, osim_name(force),
         why);
}

// A stop with no room between its ends.
static void read_spring(OsimReader *reader, const Xml *element) {
    double rest = xml_number_or(element, "rest_length", 0),
           stiffness = xml_number_or(element, "stiffness", 0),
           damping = xml_number_or(element, "viscosity", 0);
    if (stiffness < 0 || damping < 0)
        leave_out_force(reader, element, "its stiffness or viscosity is negative");
    else
        *APPEND(reader->scope, reader->body->stops, reader->body->stop_count) = (Stop){
            element->place, coordinate_of(reader, element), rest, rest, stiffness, stiffness, damping, 0};
}

static void read_motor(OsimReader *reader, const Xml *element) {
    Motor motor = {.name = scope_format(reader->scope, "%s", osim_name(element)),
                   .coordinate = coordinate_of(reader, element),
                   .strength = clamp(xml_number_or(element, "optimal_force", 1), -LARGEST, LARGEST),
                   .least_control = xml_number_or(element, "min_control", -INFINITY),
                   .most_control = xml_number_or(element, "max_control", INFINITY)};
    if (!(motor.least_control <= motor.most_control && motor.least_control < LARGEST &&
          motor.most_control > -LARGEST))
        osim_refuse(reader, element, "no control lies from its min_control to its max_control; correct them");
    *APPEND(reader->scope, reader->body->motors, reader->body->motor_count) = motor;
    osim_list(reader, element, "a reserve in static optimisation; it gives no force in a run");
}

void osim_read_force(OsimReader *reader, const Xml *force) {
    static const struct {
        const char *tag;
        void (*read)(OsimReader *, const Xml *);
    } READERS[] = {{"Ligament", read_ligament},
                   {"Blankevoort1991Ligament", read_blankevoort},
                   {"PathSpring", read_path_spring},
                   {"PointToPointSpring", read_point_spring},
                   {"BushingForce", read_bushing},
                   {"CoordinateLimitForce", read_limit},
                   {"SpringGeneralizedForce", read_spring},
                   {"HuntCrossleyForce", osim_read_hunt_crossley},
                   {"SmoothSphereHalfSpaceForce", osim_read_smooth_contact},
                   {"CoordinateActuator", read_motor},
                   {"ActivationCoordinateActuator", read_motor}};
    if (!osim_in_use(reader, force)) {
        osim_leave_out(reader, force, "switched off");
        return;
    }
    for (int i = 0; i < COUNT(READERS); i++)
        if (xml_is(force, READERS[i].tag)) {
            READERS[i].read(reader, force);
            return;
        }
    if (strstr(force->tag, "Muscle"))
        osim_read_muscle(reader, force);
    else if (text_ends(force->tag, "Actuator"))
        osim_leave_out(reader, force, "left out; only muscles are driven");
    else
        leave_out_force(reader, force, "Sinew has no such force");
}
