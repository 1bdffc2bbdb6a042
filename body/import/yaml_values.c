// Values that many sections of a body file use, and their mirror images.
#include "base/text.h"
#include "body/engine/simulation.h"
#include "body/import/load.h"
#include "body/import/yaml_reader.h"

#include <string.h>

const char *mirror_name(Scope *scope, const char *name) {
    static const char *const SIDES[] = {"r", "l", "R", "L", "right", "left"};
    size_t length = strlen(name);
    for (int i = 0; i < COUNT(SIDES); i++) {
        size_t size = strlen(SIDES[i]);
        if (length <= size + 1)
            continue;
        if (name[length - size - 1] == '_' && strcmp(name + length - size, SIDES[i]) == 0)
            return scope_format(scope, "%.*s%s", (int)(length - size), name, SIDES[i ^ 1]);
        if (name[size] == '_' && strncmp(name, SIDES[i], size) == 0)
            return scope_format(scope, "%s%s", SIDES[i ^ 1], name + size);
    }
    return name;
}

const char *item_name(BodyReader *reader, Item item, const char *name) {
    return item.mirrored ? mirror_name(reader->scratch, name) : name;
}

int item_reference(BodyReader *reader, Item item, const Yml *node, const Names *names, const char *kind) {
    return names_require(reader->scratch, names, item_name(reader, item, yml_text(node)), kind, node->place);
}

int find_bone(BodyReader *reader, const char *name, Place place) {
    return reader->bone_of[names_require(reader->scratch, &reader->bone_names, name, "bone", place)];
}

int item_bone(BodyReader *reader, Item item, const Yml *node) {
    return find_bone(reader, item_name(reader, item, yml_text(node)), node->place);
}

Vec3 item_point(Item item, Vec3 point) {
    return item.mirrored ? vec3(point.x, point.y, -point.z) : point;
}

Frame item_frame(Item item, const Yml *map) {
    Vec3 angles = vec_scale(yml_vec3_or(map, "orientation", 720, vec3(0, 0, 0)), DEGREE);
    if (item.mirrored)
        angles = vec3(-angles.x, -angles.y, angles.z);
    return (Frame){rotation_from_xyz(angles),
                   item_point(item, yml_vec3_or(map, "at", LONGEST, vec3(0, 0, 0)))};
}

Vec3 read_direction(const Yml *node) {
    if (node->kind == YML_LIST)
        return vec_unit(yml_vec3(node, LARGEST));
    const char *text = yml_text(node);
    int index = choose_word(node->scope, text + (*text == '+'), WORDS("x", "y", "z", "-x", "-y", "-z"),
                            "axis", node->place);
    return vec_scale(vec_axis(index % 3), index < 3 ? 1 : -1);
}

double typed_unit(const Body *body, int coordinate) {
    return body->coordinates[coordinate].slides ? 1 : DEGREE;
}

double read_timestep(const Yml *node) {
    double timestep = yml_number(node, SHORTEST_TIMESTEP, LONGEST_TIMESTEP);
    if (fabs(remainder(LONGEST_TIMESTEP / timestep, 1)) > 1e-6)
        fail(node->scope, node->place,
             "the timestep must divide 0.01 s evenly; use one such as 0.001 or 0.0025");
    return timestep;
}

void read_range(const Yml *node, double unit, double *low, double *high) {
    double ends[2];
    yml_numbers(node, ends, 2, LARGEST);
    if (ends[0] > ends[1])
        fail(node->scope, node->place, "'%s' runs backwards; put the lower end first", node->key);
    *low = ends[0] * unit;
    *high = ends[1] * unit;
}

Function read_function(BodyReader *reader, const Yml *node, double in, double out) {
    static const char *const KINDS[] = {
        "linear", "polynomial", "piecewise_linear", "spline", "natural_spline", "sine", NULL};
    yml_allow(node, KINDS);
    if (yml_map(node) != 1)
        fail(reader->scope, node->place, "a function has one key, such as {spline: [[x, y], ...]}");
    const Yml *list = node->items;
    FunctionKind kind = choose_word(reader->scope, list->key, KINDS, "key", list->place);
    int count = kind == FUNCTION_LINEAR ? 2 : kind == FUNCTION_SINE ? 4 : yml_list(list);
    double *x = NEW(reader->scratch, double, count), *y = NEW(reader->scratch, double, count);
    Function typed;
    if (kind <= FUNCTION_POLYNOMIAL) {
        yml_numbers(list, y, count, LARGEST);
        typed = function_polynomial(reader->scratch, y, count);
    } else if (kind == FUNCTION_SINE) {
        yml_numbers(list, y, count, LARGEST);
        typed = function_sine(reader->scratch, y[0], y[1] * DEGREE, y[2] * DEGREE, y[3]);
    } else {
        for (int i = 0; i < count; i++) {
            double pair[2];
            yml_numbers(&list->items[i], pair, 2, LARGEST);
            x[i] = pair[0];
            y[i] = pair[1];
        }
        typed = function_through(reader->scratch, kind, x, y, count, list->place);
    }
    return function_scaled(reader->scope, &typed, 1 / in, out);
}

Driven read_driven(BodyReader *reader, Item item, const Yml *node, double out) {
    if (node->kind == YML_SCALAR)
        return driven_constant(out * yml_number(node, -LONGEST, LONGEST));
    yml_allow(node, WORDS("coordinate", "ratio", "function"));
    int coordinate = item_reference(reader, item, yml_require(node, "coordinate"),
                                    &reader->body->coordinate_names, "coordinate");
    double in = typed_unit(reader->body, coordinate),
           ratio = yml_number_or(node, "ratio", -LONGEST, LONGEST, 1);
    const Yml *function = yml_find(node, "function");
    return (Driven){.coordinate = coordinate,
                    .function = function ? read_function(reader, function, in, out * ratio)
                                         : function_linear(ratio * out / in, 0)};
}
