#include "tools/run/props.h"

#include "body/engine/ground.h"
#include "body/import/yaml_reader.h"

static const double STEEPEST = 80; // degrees

static void forbid(const Yml *node, const char *const *keys, const char *why) {
    for (; *keys; keys++)
        if (yml_find(node, *keys))
            fail(node->scope, yml_find(node, *keys)->place, "'%s' %s", *keys, why);
}

static void read_shape(const Yml *node, Prop *prop) {
    const Yml *box = yml_find(node, "box");
    prop->shape.size.x = yml_number_or(node, "radius", prop->mass > 0 ? SMALLEST_THING : 0, LONGEST, 0);
    prop->shape.name = node->key;
    prop->shape.place = node->place;
    prop->shape.material = read_material(node);
    if (box) {
        forbid(node, WORDS("radius", "length"), "cannot go with 'box'; remove one");
        prop_make_box(prop, yml_vec3(box, LONGEST));
        for (int i = 0; i < 3; i++)
            yml_number(&box->items[i], SMALLEST_THING, LONGEST);
    } else if (yml_find(node, "length")) {
        double radius = yml_number(yml_require(node, "radius"), SMALLEST_THING, LONGEST);
        prop_make_capsule(prop, radius, yml_number_or(node, "length", 2 * radius, 2 * LONGEST, 0));
    }
}

static Prop read_prop(const Yml *node, double duration) {
    yml_allow(node, WORDS("at", "to", "sway", "period", "phase", "appears", "leaves", "salience", "radius",
                          "length", "box", "orientation", "mass", "velocity", "spin", MATERIAL_KEYS));
    const Vec3 none = {0, 0, 0};
    Prop prop = prop_create();
    prop.from = yml_vec3(yml_require(node, "at"), LONGEST);
    prop.appears = yml_number_or(node, "appears", 0, LONGEST_RUN, 0);
    prop.leaves = yml_number_or(node, "leaves", prop.appears, LONGEST_RUN, fmax(prop.appears, duration));
    double span = prop.leaves - prop.appears;
    Vec3 drift =
        vec_scale(vec_sub(yml_vec3_or(node, "to", LONGEST, prop.from), prop.from), span > 0 ? 1 / span : 0);
    prop.velocity = yml_vec3_or(node, "velocity", FASTEST_THING, drift);
    prop.spin = vec_scale(yml_vec3_or(node, "spin", LONGEST, none), DEGREE);
    prop.sway = yml_vec3_or(node, "sway", LONGEST, none);
    prop.phase = vec_scale(yml_vec3_or(node, "phase", 720, none), DEGREE);
    prop.period = yml_number_or(node, "period", 0.05, LONGEST_RUN, 4);
    prop.salience = yml_number_or(node, "salience", 0, 1000, 1);
    prop.orientation = rotation_from_xyz(vec_scale(yml_vec3_or(node, "orientation", 720, none), DEGREE));
    prop.mass = yml_number_or(node, "mass", LIGHTEST_THING, HEAVIEST_THING, 0);
    read_shape(node, &prop);
    if (!prop_is_solid(&prop))
        forbid(node, WORDS("mass", MATERIAL_KEYS), "needs a shape; add a 'radius' or a 'box'");
    if (prop.mass > 0)
        forbid(node, WORDS("to", "sway", "period", "phase", "appears", "leaves"),
               "cannot go with 'mass', since forces move such a thing all the time; remove one");
    else
        forbid(node, WORDS("velocity", "spin"),
               "needs a 'mass'; without one, move the thing by 'to' or 'sway'");
    return prop;
}

Prop *props_read(Scope *scope, const Yml *things, double duration, Names *names) {
    if (yml_map(things) > MOST_THINGS)
        fail(scope, things->place, "there are more than %d things; use fewer", MOST_THINGS);
    Prop *props = NEW(scope, Prop, yml_map(things));
    for (int i = 0; i < yml_map(things); i++) {
        props[i] = read_prop(&things->items[i], duration);
        names_add(scope, names, props[i].shape.name, "thing", things->items[i].place);
    }
    return props;
}

const Solid *ground_read(Scope *scope, const Yml *node) {
    const Yml *map = node && node->kind != YML_SCALAR ? node : NULL;
    if (!map && !(node && yml_flag(node)))
        return NULL;
    yml_allow(map, WORDS("slope", "friction"));
    Solid ground = ground_create(DEGREE * yml_number_or(map, "slope", -STEEPEST, STEEPEST, 0),
                                 yml_number_or(map, "friction", 0, 100, NAN));
    return COPY(scope, Solid, &ground, 1);
}
