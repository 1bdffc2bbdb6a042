// Bones with their joints and coordinates.
#include "body/import/yaml_reader.h"

#include <string.h>

#define COORDINATE_KEYS                                                                                      \
    "range", "rest", "stop", "clamped", "locked", "stiffness", "damping", "posture_cost", "follows"

static void read_settings(BodyReader *reader, Item item, const Yml *node, int index) {
    Body *body = reader->body;
    Coordinate *c = &body->coordinates[index];
    double unit = typed_unit(body, index);
    const Yml *range = yml_find(node, "range"), *rest = yml_find(node, "rest"),
              *follows = yml_find(node, "follows");
    if (range)
        read_range(range, unit, &c->low, &c->high);
    if (rest)
        c->rest = unit * yml_number(rest, -LONGEST, LONGEST);
    c->locked = item.locked || yml_flag_or(node, "locked", c->locked);
    c->clamped = yml_flag_or(node, "clamped", c->clamped || range);
    c->stiffness = yml_number_or(node, "stiffness", 0, LARGEST, c->stiffness);
    c->damping = yml_number_or(node, "damping", 0, LARGEST, c->damping);
    c->posture_cost = yml_number_or(node, "posture_cost", 1e-3, 1e6, c->posture_cost);
    if (follows) {
        yml_map(follows);
        Driven leader = read_driven(reader, item, follows, unit);
        c->leader = leader.coordinate;
        c->coupling = leader.function;
    }
    if (item.locked || !yml_flag_or(node, "stop", range != NULL))
        return;
    if (coordinate_is_free(c) && (c->rest < c->low || c->rest > c->high))
        fail(reader->scope, node->place, "coordinate '%s' rests outside its range; give a 'rest' within it",
             c->name);
    body_stop_at_range(reader->scope, body, index, node->place);
}

void adjust_coordinate(BodyReader *reader, Item item) {
    yml_allow(item.node, WORDS(COORDINATE_KEYS, "mirror"));
    int index = names_require(reader->scratch, &reader->body->coordinate_names,
                              item_name(reader, item, item.node->key), "coordinate", item.node->place);
    read_settings(reader, item, item.node, index);
}

static Mat3 read_inertia(Item item, const Yml *node) {
    double i[6] = {0}, flip = item.mirrored ? -1 : 1;
    yml_numbers(node, i, yml_list(node) > 4 ? 6 : 3, LARGEST);
    return (Mat3){{i[0], i[3], flip * i[4]}, {i[3], i[1], flip * i[5]}, {flip * i[4], flip * i[5], i[2]}};
}

static void read_mass(Item item, Bone *bone) {
    const Yml *centre = yml_find(item.node, "centre_of_mass"), *inertia = yml_find(item.node, "inertia");
    bone->mass = yml_number_or(item.node, "mass", 0, 1e6, bone->mass);
    if (centre)
        bone->centre = item_point(item, yml_vec3(centre, LONGEST));
    if (inertia)
        bone->inertia = read_inertia(item, inertia);
}

// An item that names an imported bone changes its mass. Returns the other items.
static Items adjust_imported(BodyReader *reader, Items bones) {
    Items others = {0};
    for (int i = 0; i < bones.count; i++) {
        Item item = bones.items[i];
        int b = (yml_find(item.node, "parent") ? names_exact : names_find)(
            &reader->body->bone_names, item_name(reader, item, item.node->key));
        if (b <= GROUND) {
            *APPEND(reader->scratch, others.items, others.count) = item;
            continue;
        }
        scope_advise(reader->scope, "An imported bone has this name, so only its mass can be changed.");
        yml_allow(item.node, WORDS("mass", "centre_of_mass", "inertia", "mirror"));
        scope_advise(reader->scope, NULL);
        read_mass(item, &reader->body->bones[b]);
        reader->body->bones[b].place = item.node->place;
    }
    return others;
}

static void add_bone(BodyReader *reader, Item item) {
    const Yml *node = item.node, *joint = yml_find(node, "joint"), *in_bone = yml_find(node, "joint_in_bone");
    Body *body = reader->body;
    int parent = yml_find(node, "parent") ? item_bone(reader, item, yml_find(node, "parent")) : GROUND;
    Bone *bone = body_add_bone(reader->scope, body, item_name(reader, item, node->key), node->place);
    reader->bone_items[body->bone_names.count - 1] = item;
    yml_allow(in_bone, WORDS("at", "orientation"));
    bone->parent = parent;
    bone->in_parent = item_frame(item, node);
    bone->in_bone = item_frame(item, in_bone);
    yml_require(node, "mass");
    read_mass(item, bone);
    read_shapes(reader, item, yml_find(node, "shapes"), bone);
    const Yml *landmarks = yml_find(node, "landmarks");
    for (int i = 0; i < yml_map(landmarks); i++)
        yml_vec3(&landmarks->items[i], LONGEST);
    for (int i = 0; i < yml_map(joint); i++) {
        const Yml *settings = &joint->items[i];
        yml_allow(settings, WORDS("axis", "slides", COORDINATE_KEYS));
        body_add_coordinate(reader->scope, body, item_name(reader, item, settings->key), settings->place)
            ->slides = yml_flag_or(settings, "slides", false);
    }
}

// A turn's axis mirrors the other way from a slide's, so that both sides share their signs.
static Axis *add_axis(BodyReader *reader, Item item, Bone *bone, const Yml *node) {
    if (bone->axis_count == MOST_JOINT_AXES)
        fail(reader->scope, node->place, "a joint has more than %d axes; use fewer", MOST_JOINT_AXES);
    Axis *axis = APPEND(reader->scope, bone->axes, bone->axis_count);
    axis->slides = yml_flag_or(node, "slides", false);
    axis->direction = item_point(item, read_direction(yml_require(node, "axis")));
    if (item.mirrored && !axis->slides)
        axis->direction = vec_scale(axis->direction, -1);
    return axis;
}

static void read_joint(BodyReader *reader, Item item, Bone *bone) {
    const Yml *joint = yml_find(item.node, "joint"), *axes = yml_find(item.node, "axes");
    for (int i = 0; i < yml_map(joint); i++) {
        const Yml *settings = &joint->items[i];
        int index = names_exact(&reader->body->coordinate_names, item_name(reader, item, settings->key));
        read_settings(reader, item, settings, index);
        if (!axes)
            add_axis(reader, item, bone, settings)->amount = driven_by(index);
        else if (yml_find(settings, "axis"))
            fail(reader->scope, settings->place,
                 "this bone lists its 'axes', so remove 'axis' from its coordinates");
    }
    for (int i = 0; i < yml_list(axes); i++) {
        yml_allow(&axes->items[i], WORDS("axis", "slides", "by"));
        Axis *axis = add_axis(reader, item, bone, &axes->items[i]);
        axis->amount =
            read_driven(reader, item, yml_require(&axes->items[i], "by"), axis->slides ? 1 : DEGREE);
    }
}

static void name_bone(BodyReader *reader, const char *name, int bone, Place place) {
    int count = names_add(reader->scratch, &reader->bone_names, name, "bone", place);
    *APPEND(reader->scratch, reader->bone_of, count) = bone;
}

// Names the bones as if they were added in the order of their items.
static void name_bones(BodyReader *reader, Items bones) {
    int known = reader->body->bone_names.count;
    for (int b = 0; b < known; b++)
        name_bone(reader, reader->body->bones[b].name, b, NOWHERE);
    for (int i = 0; i < bones.count; i++) {
        const Yml *node = bones.items[i].node, *others = yml_find(node, "stands_for");
        yml_allow(node, WORDS("parent", "at", "orientation", "mass", "centre_of_mass", "inertia", "joint",
                              "axes", "joint_in_bone", "landmarks", "shapes", "stands_for", "mirror"));
        if (known + i == MOST_BONES)
            fail(reader->scratch, node->place, "the body has more than %d bones; use fewer", MOST_BONES);
        name_bone(reader, item_name(reader, bones.items[i], node->key), known + i, node->place);
        for (int k = 0; k < yml_list(others); k++)
            name_bone(reader, item_name(reader, bones.items[i], yml_text(&others->items[k])), known + i,
                      others->items[k].place);
    }
}

// The order in which each bone follows its parent. The names are renumbered to match.
static int *order_bones(BodyReader *reader, Items bones) {
    Scope *scratch = reader->scratch;
    int known = reader->body->bone_names.count;
    int *parents = NEW(scratch, int, bones.count), *order = NEW(scratch, int, bones.count),
        *position = NEW(scratch, int, bones.count);
    for (int i = 0; i < bones.count; i++) {
        const Yml *parent = yml_find(bones.items[i].node, "parent");
        parents[i] = parent ? max_int(-1, item_bone(reader, bones.items[i], parent) - known) : -1;
    }
    int stray = order_tree(scratch, parents, bones.count, order);
    if (stray >= 0)
        fail(scratch, yml_require(bones.items[stray].node, "parent")->place,
             "the joints form a cycle: bone '%s' is its own ancestor; give it another parent",
             item_name(reader, bones.items[stray], bones.items[stray].node->key));
    for (int i = 0; i < bones.count; i++)
        position[order[i]] = i;
    for (int n = known; n < reader->bone_names.count; n++)
        reader->bone_of[n] = known + position[reader->bone_of[n] - known];
    return order;
}

void read_bones(BodyReader *reader, Items bones) {
    int first = reader->body->bone_names.count;
    bones = adjust_imported(reader, bones);
    name_bones(reader, bones);
    const int *order = order_bones(reader, bones);
    reader->bone_items = NEW(reader->scratch, Item, first + bones.count);
    for (int i = 0; i < bones.count; i++)
        add_bone(reader, bones.items[order[i]]);
    for (int i = 0; i < bones.count; i++) // joints may name the coordinates of any bone
        read_joint(reader, bones.items[order[i]], &reader->body->bones[first + i]);
}
