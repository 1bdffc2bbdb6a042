// Constraints: couplers, and the points, welds and distances that close loops.
#include "body/import/osim_reader.h"

#include <string.h>

static void read_loop(OsimReader *reader, const Xml *element) {
    Body *body = reader->body;
    Loop *loop =
        body_add_loop(reader->scope, body, osim_new_name(reader, element, &body->loop_names), element->place);
    loop->welds = xml_is(element, "WeldConstraint");
    if (xml_is(element, "ConstantDistanceConstraint"))
        loop->distance = xml_number_or(element, "constant_distance", NAN);
    osim_linked_frames(reader, element, loop->bones, loop->frames);
}

static void read_coupler(OsimReader *reader, const Xml *element) {
    Body *body = reader->body;
    const char *name = xml_require(element, "independent_coordinate_names")->text;
    if (strpbrk(name, " \t\n"))
        osim_refuse(reader, element, "it depends on several coordinates, and Sinew's couplers take one");
    int leader = osim_coordinate(reader, name, element->place);
    Coordinate *follower = &body->coordinates[osim_coordinate(
        reader, xml_require(element, "dependent_coordinate_name")->text, element->place)];
    if (follower->leader >= 0 || (follower->locked && !body->coordinates[leader].locked)) {
        osim_leave_out(reader, element, "left out; its dependent coordinate is already locked or coupled");
        note(reader->scope, element->place,
             "warning: '%s' is already locked or coupled, so the coupler '%s' is left out", follower->name,
             osim_name(element));
        return;
    }
    Function coupling = osim_function(reader, xml_require(element, "coupled_coordinates_function"));
    follower->leader = leader;
    follower->coupling =
        function_scaled(reader->scope, &coupling, 1, xml_number_or(element, "scale_factor", 1));
}

void osim_read_constraints(OsimReader *reader) {
    FOR_COMPONENTS(element, reader, ROLE_CONSTRAINT) {
        if (!osim_in_use(reader, element))
            osim_leave_out(reader, element, "switched off");
        else if (xml_is(element, "CoordinateCouplerConstraint"))
            read_coupler(reader, element);
        else if (xml_is(element, "PointConstraint") || xml_is(element, "WeldConstraint") ||
                 xml_is(element, "ConstantDistanceConstraint"))
            read_loop(reader, element);
        else
            osim_refuse(reader, element,
                        "Sinew's constraints are couplers, points, welds and distances. To go on without it, "
                        "name it under "
                        "'leave_out' in a body file that imports this model");
    }
}
