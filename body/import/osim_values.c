// Sockets, frames and functions, as every version of the format spells them.
#include "base/file.h"
#include "base/text.h"
#include "body/import/osim_reader.h"

#include <string.h>

enum { DEEPEST_FRAMES = 32, MOST_NAMESAKES = 200 };

const Xml *osim_members(const Xml *owner, const char *set) {
    const Xml *element = xml_child(owner, set), *objects = xml_child(element, "objects");
    const Xml *first = xml_first(objects ? objects : element);
    return xml_is(first, "groups") ? NULL : first;
}

const char *osim_name(const Xml *element) {
    return xml_attribute(element, "name", "");
}

// OpenSim numbers a second component of one name in this way too.
const char *osim_new_name(OsimReader *reader, const Xml *element, const Names *taken) {
    const char *own = osim_name(element), *stem = *own ? own : element->tag, *name = stem;
    for (int n = 0; names_exact(taken, name) >= 0; n++) {
        if (n == MOST_NAMESAKES)
            osim_refuse(reader, element, "too many components have its name; rename them");
        name = scope_format(reader->scratch, "%s_%d", stem, n);
    }
    if (name != own)
        osim_list(reader, element,
                  scope_format(reader->scratch, "its name is missing or taken, so it is called '%s'", name));
    return name;
}

const char *osim_socket(const Xml *element, const char *socket, const char *old_tag) {
    char tag[64];
    for (int beta = 0; beta < 2; beta++) {
        snprintf(tag, sizeof tag, "socket_%s%s", socket, beta ? "_connectee_name" : "");
        const char *path = xml_text_or(element, tag, NULL);
        if (path)
            return path;
    }
    return xml_text_or(element, old_tag, NULL);
}

static bool is_component(const Xml *element) {
    return xml_attribute(element, "name", NULL) || text_ends(element->tag, "Set");
}

static const Xml *owner_of(const Xml *element) {
    do
        element = element->parent;
    while (element && !is_component(element));
    return element;
}

static const Xml *find_component(const Xml *owner, const char *name) {
    for (const Xml *child = owner->first; child; child = child->next) {
        if (!is_component(child)) {
            const Xml *inner = find_component(child, name);
            if (inner)
                return inner;
        } else if (!strcmp(osim_name(child), name) ||
                   (text_ends(child->tag, "Set") && text_same(child->tag, name))) {
            return child;
        }
    }
    return NULL;
}

static const Xml *follow_path(OsimReader *reader, const Xml *from, const char *path) {
    const Xml *at = *path == '/' ? reader->model : from;
    char *rest;
    for (char *step = strtok_r(scope_format(reader->scratch, "%s", path), "/", &rest); step && at;
         step = strtok_r(NULL, "/", &rest))
        at = strcmp(step, "..") == 0 ? owner_of(at) : find_component(at, step);
    return at;
}

static Anchor named_anchor(OsimReader *reader, const Xml *element, const char *socket, const char *old_tag,
                           int depth);

static Anchor anchor_of(OsimReader *reader, const Xml *frame, int depth) {
    if (xml_is(frame, "Ground"))
        return (Anchor){0, FRAME_IDENTITY};
    for (int i = 0; i < reader->frames.count && xml_is(frame, "Body"); i++)
        if (reader->frame_elements[i] == frame)
            return (Anchor){i, FRAME_IDENTITY};
    if (!xml_is(frame, "PhysicalOffsetFrame"))
        osim_refuse(reader, frame, "it is used as a frame, but is not a body or an offset frame");
    if (depth > DEEPEST_FRAMES)
        fail(reader->scope, frame->place, "the frame '%s' is offset from itself; attach it to a body",
             osim_name(frame));
    Anchor anchor = named_anchor(reader, frame, "parent", "", depth + 1);
    anchor.frame = frame_mul(anchor.frame, osim_frame(frame, "translation", "orientation"));
    return anchor;
}

static Anchor named_anchor(OsimReader *reader, const Xml *element, const char *socket, const char *old_tag,
                           int depth) {
    const char *path = osim_socket(element, socket, old_tag);
    if (!path)
        fail(reader->scope, element->place,
             "<%s> '%s' does not name its %s; save the model again from OpenSim", element->tag,
             osim_name(element), socket);
    const char *name = path_name(path);
    bool plain = text_starts(path, "/bodyset/") && name == path + strlen("/bodyset/");
    const Xml *frame = plain ? NULL : follow_path(reader, element, path);
    if (frame && (xml_is(frame, "PhysicalOffsetFrame") || xml_is(frame, "Body") || !strcmp(name, "..")))
        return anchor_of(reader, frame, depth);
    if (!strcmp(path, "/ground")) // whatever the file calls it
        return (Anchor){0, FRAME_IDENTITY};
    return (Anchor){names_require(reader->scratch, &reader->frames, name, "body", element->place),
                    FRAME_IDENTITY};
}

Anchor osim_socket_anchor(OsimReader *reader, const Xml *element, const char *socket, const char *old_tag) {
    return named_anchor(reader, element, socket, old_tag, 0);
}

Anchor osim_anchor(OsimReader *reader, const Xml *frame) {
    return anchor_of(reader, frame, 0);
}

Frame osim_frame(const Xml *element, const char *translation, const char *orientation) {
    return (Frame){rotation_from_xyz(xml_vec3_or(element, orientation, vec3(0, 0, 0))),
                   xml_vec3_or(element, translation, vec3(0, 0, 0))};
}

void osim_linked_frames(OsimReader *reader, const Xml *element, int bones[2], Frame frames[2]) {
    static const char *const TAGS[2][4] = {{"frame1", "body_1", "location_body_1", "orientation_body_1"},
                                           {"frame2", "body_2", "location_body_2", "orientation_body_2"}};
    bool on_bodies = xml_is(element, "PointConstraint") || xml_is(element, "ConstantDistanceConstraint");
    for (int i = 0; i < 2; i++) {
        Anchor anchor = osim_socket_anchor(reader, element, on_bodies ? TAGS[i][1] : TAGS[i][0], TAGS[i][1]);
        bones[i] = reader->bone_of[anchor.index];
        frames[i] = frame_mul(anchor.frame, osim_frame(element, TAGS[i][2], TAGS[i][3]));
    }
}

int osim_coordinate(OsimReader *reader, const char *path, Place place) {
    return names_require(reader->scratch, &reader->body->coordinate_names, path_name(path ? path : ""),
                         "coordinate", place);
}

static Function read_knots(OsimReader *reader, const Xml *element, FunctionKind kind) {
    int count, y_count;
    double *x = xml_numbers(xml_require(element, "x"), &count),
           *y = xml_numbers(xml_require(element, "y"), &y_count);
    if (count != y_count)
        fail(reader->scope, element->place, "<%s> has %d x values but %d y values; make them match",
             element->tag, count, y_count);
    int kept = min_int(count, 1);
    for (int i = 1; i < count; i++)
        if (x[i] != x[kept - 1]) {
            x[kept] = x[i];
            y[kept++] = y[i];
        }
    if (kept < count)
        body_ignore(reader->scope, reader->body,
                    scope_format(reader->scope,
                                 "%s on line %d: of points with the same x, only the first is used",
                                 element->tag, element->place.line));
    return function_through(reader->scope, kind, x, y, kept, element->place);
}

Function osim_function(OsimReader *reader, const Xml *element) {
    if (*element->tag >= 'a' && !xml_is(element, "natCubicSpline") && element->first)
        element = element->first;
    if (xml_is(element, "Constant"))
        return function_linear(0, xml_number_or(element, "value", 0));
    if (xml_is(element, "LinearFunction")) {
        double coefficients[2] = {1, 0};
        xml_array(element, "coefficients", coefficients, 2);
        return function_linear(coefficients[0], coefficients[1]);
    }
    if (xml_is(element, "PolynomialFunction")) {
        int count;
        const double *coefficients = xml_numbers(xml_require(element, "coefficients"), &count);
        return function_polynomial(reader->scope, coefficients, count);
    }
    if (xml_is(element, "Sine"))
        return function_sine(reader->scope, xml_number_or(element, "amplitude", 1),
                             xml_number_or(element, "omega", 1), xml_number_or(element, "phase", 0),
                             xml_number_or(element, "offset", 0));
    if (xml_is(element, "MultiplierFunction")) {
        const Xml *wrapped = NULL;
        for (const Xml *child = element->first; child; child = child->next)
            wrapped = xml_is(child, "scale") ? wrapped : child;
        if (!wrapped)
            osim_refuse(reader, element, "it multiplies no function");
        Function inner = osim_function(reader, wrapped);
        return function_scaled(reader->scope, &inner, 1, xml_number_or(element, "scale", 1));
    }
    // OpenSim reads its old "natural" splines as SimmSplines.
    if (xml_is(element, "SimmSpline") || xml_is(element, "NaturalCubicSpline") ||
        xml_is(element, "natCubicSpline"))
        return read_knots(reader, element, FUNCTION_SPLINE);
    if (xml_is(element, "PiecewiseLinearFunction"))
        return read_knots(reader, element, FUNCTION_PIECEWISE_LINEAR);
    if (!xml_is(element, "GCVSpline"))
        osim_refuse(reader, element, "Sinew has no such function; use a SimmSpline");
    body_ignore(
        reader->scope, reader->body,
        scope_format(reader->scope,
                     "GCVSpline on line %d: approximated by a natural cubic spline through its points",
                     element->place.line));
    xml_settle(element);
    return read_knots(reader, element, FUNCTION_NATURAL_SPLINE);
}

const Xml *osim_curve(const Xml *component, const char *name) {
    for (const Xml *owner = component; owner; owner = owner->defaults)
        for (const Xml *child = owner->first; child; child = child->next)
            if ((xml_is(child, name) && child->first) || strcmp(osim_name(child), name) == 0)
                return child;
    return NULL;
}

bool osim_in_use(OsimReader *reader, const Xml *element) {
    bool on = xml_flag_or(element, "appliesForce", true) && xml_flag_or(element, "isEnforced", true) &&
              !xml_flag_or(element, "isDisabled", false);
    return on && names_find(reader->leave_out, osim_name(element)) < 0;
}

void osim_refuse(OsimReader *reader, const Xml *element, const char *why) {
    fail(reader->scope, element->place, "cannot import the %s '%s': %s", element->tag, osim_name(element),
         why);
}
