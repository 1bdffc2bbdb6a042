#include "tools/run/props.h"

#include "body/engine/ground.h"
#include "body/import/yaml_reader.h"

enum { MOST_PROPS = 256 };
static const double STEEPEST = 80;       // degrees
static const double SMALLEST = 1e-3;     // m, of a thing with mass
static const double FASTEST_THING = 100; // m/s

Thing prop_at(const Prop *prop, double time) {
    double span = prop->leaves - prop->appears, rate = 2 * M_PI / prop->period;
    Vec3 drift = vec_scale(vec_sub(prop->to, prop->from), span > 0 ? 1 / span : 0);
    Vec3 angle = vec_step(prop->phase, vec3(1, 1, 1), rate * time);
    return (Thing){.present = time >= prop->appears && time <= prop->leaves + 1e-9,
                   .position = vec_add(vec_step(prop->from, drift, clamp(time - prop->appears, 0, span)),
                                       vec_times(prop->sway, vec3(sin(angle.x), sin(angle.y), sin(angle.z)))),
                   .velocity = vec_step(
                       drift, vec_times(prop->sway, vec3(cos(angle.x), cos(angle.y), cos(angle.z))), rate),
                   .turn = rotation_to_quat(prop->orientation),
                   .salience = prop->salience};
}

static void forbid(const Yml *node, const char *const *keys, const char *why) {
    for (; *keys; keys++)
        if (yml_find(node, *keys))
            fail(node->scope, yml_find(node, *keys)->place, "'%s' %s", *keys, why);
}

// A capsule stands along the thing's y.
static Collider read_shape(const Yml *node, double smallest) {
    const Yml *box = yml_find(node, "box");
    Collider shape =
        collider_sphere(GROUND, vec3(0, 0, 0), yml_number_or(node, "radius", smallest, LONGEST, 0));
    shape.name = node->key;
    shape.place = node->place;
    shape.material = read_material(node);
    if (box) {
        forbid(node, WORDS("radius", "length"), "cannot go with 'box'; remove one");
        shape.kind = COLLIDER_BOX;
        shape.size = vec_scale(yml_vec3(box, LONGEST), 0.5);
        for (int i = 0; i < 3; i++)
            yml_number(&box->items[i], SMALLEST, LONGEST);
    } else if (yml_find(node, "length")) {
        shape.kind = COLLIDER_CAPSULE;
        shape.frame.rotation = rotation_about(vec_axis(0), M_PI / 2);
        shape.size.x = yml_number(yml_require(node, "radius"), SMALLEST, LONGEST);
        shape.size.z = yml_number_or(node, "length", 2 * shape.size.x, 2 * LONGEST, 0) / 2 - shape.size.x;
    }
    return shape;
}

static Prop read_prop(const Yml *node, double duration) {
    yml_allow(node, WORDS("at", "to", "sway", "period", "phase", "appears", "leaves", "salience", "radius",
                          "length", "box", "orientation", "mass", "velocity", "spin", MATERIAL_KEYS));
    Vec3 from = yml_vec3(yml_require(node, "at"), LONGEST), none = {0, 0, 0};
    double appears = yml_number_or(node, "appears", 0, LONGEST_RUN, 0),
           mass = yml_number_or(node, "mass", 1e-3, 1e6, 0);
    Prop prop = {.name = node->key,
                 .from = from,
                 .to = yml_vec3_or(node, "to", LONGEST, from),
                 .sway = yml_vec3_or(node, "sway", LONGEST, none),
                 .phase = vec_scale(yml_vec3_or(node, "phase", 720, none), DEGREE),
                 .period = yml_number_or(node, "period", 0.05, LONGEST_RUN, 4),
                 .appears = appears,
                 .leaves = yml_number_or(node, "leaves", appears, LONGEST_RUN, fmax(appears, duration)),
                 .salience = yml_number_or(node, "salience", 0, 1000, 1),
                 .shape = read_shape(node, mass > 0 ? SMALLEST : 0),
                 .orientation =
                     rotation_from_xyz(vec_scale(yml_vec3_or(node, "orientation", 720, none), DEGREE)),
                 .mass = mass,
                 .motion = {vec_scale(yml_vec3_or(node, "spin", LONGEST, none), DEGREE),
                            yml_vec3_or(node, "velocity", FASTEST_THING, none)}};
    prop.solid = prop.shape.size.x > 0;
    if (!prop.solid)
        forbid(node, WORDS("mass", MATERIAL_KEYS), "needs a shape; add a 'radius' or a 'box'");
    if (mass > 0)
        forbid(node, WORDS("to", "sway", "period", "phase", "appears", "leaves"),
               "cannot go with 'mass', since forces move such a thing all the time; remove one");
    else
        forbid(node, WORDS("velocity", "spin"),
               "needs a 'mass'; without one, move the thing by 'to' or 'sway'");
    return prop;
}

Prop *props_read(Scope *scope, const Yml *things, double duration, Names *names) {
    if (yml_map(things) > MOST_PROPS)
        fail(scope, things->place, "there are more than %d things; use fewer", MOST_PROPS);
    Prop *props = NEW(scope, Prop, yml_map(things));
    for (int i = 0; i < yml_map(things); i++) {
        props[i] = read_prop(&things->items[i], duration);
        names_add(scope, names, props[i].name, "thing", things->items[i].place);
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
