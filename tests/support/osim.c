#include "tests/support/osim.h"

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

const char *put_osim(OsimParts parts) {
    return put("m.osim",
               "<?xml version='1.0' encoding='UTF-8'?>\n<OpenSimDocument Version='40500'><Model "
               "name='m'><Ground name='ground'/>\n"
               "<BodySet name='bodyset'><objects><Body name='arm'>%s<mass_center>0 -0.2 0</mass_center>\n"
               "<components>%s</components></Body></objects></BodySet>\n"
               "<JointSet name='jointset'><objects><CustomJoint "
               "name='pin'><socket_parent_frame>/ground</socket_parent_frame>\n"
               "<socket_child_frame>/bodyset/arm</socket_child_frame>\n"
               "<coordinates><Coordinate name='q'><range>-2 2</range>%s</Coordinate></coordinates>\n"
               "<SpatialTransform><TransformAxis name='rotation1'><coordinates>q</coordinates><axis>0 0 "
               "1</axis>%s</TransformAxis>\n"
               "</SpatialTransform></CustomJoint></objects></JointSet>\n"
               "<ForceSet name='forceset'><objects>%s</objects></ForceSet>\n%s</Model></OpenSimDocument>\n",
               or_else(parts.mass, "<mass>2</mass><inertia>0.03 0.01 0.03 0 0 0</inertia>"),
               or_else(parts.in_body, ""), or_else(parts.in_coordinate, ""),
               or_else(parts.function,
                       "<LinearFunction name='function'><coefficients>1 0</coefficients></LinearFunction>"),
               or_else(parts.forces, ""), or_else(parts.in_model, ""));
}

const char *osim_cord(const char *tag, const char *name, const char *settings) {
    return scope_format(
        scope,
        "<%s name='%s'><GeometryPath><PathPointSet><objects>\n"
        "<PathPoint name='a'><socket_parent_frame>/ground</socket_parent_frame><location>0.03 0.2 "
        "0</location></PathPoint>\n"
        "<PathPoint name='b'><socket_parent_frame>/bodyset/arm</socket_parent_frame><location>0.03 -0.1 "
        "0</location></PathPoint>\n"
        "</objects></PathPointSet></GeometryPath>%s</%s>\n",
        tag, name, settings, tag);
}

const char *osim_muscle(const char *tag, const char *name, const char *settings) {
    return osim_cord(tag, name,
                     scope_format(scope, "%s<max_isometric_force>100</max_isometric_force>", settings));
}

double held(const char *body, double angle, const char *options, const char *table, const char *column) {
    Result result = sinew("analyze %s %s -o held --static %s", body,
                          put("held.csv", "time,%s (rad)\n0,%.17g\n",
                              model_load(scope, body, NOWHERE)->body->coordinates->name, angle),
                          options);
    assert_contains(result.status ? result.err : "(status 0)", "(status 0)");
    const Table *values = table_read(scope, scope_format(scope, "held/%s.sto", table), NOWHERE);
    int at = table_column(scope, values, column, WORDS("value"));
    assert_true(at >= 0);
    return table_at(values, 0, at);
}

const char *ignored_in(const char *body) {
    const char *text = "";
    const cJSON *line;
    cJSON_ArrayForEach(line, json_at(parse_json(sinew("info %s --json", body).out), "ignored")) {
        text = scope_format(scope, "%s%s\n", text, line->valuestring);
    }
    return text;
}
