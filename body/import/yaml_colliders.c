// Colliders, with their materials and filters.
#include "body/import/yaml_reader.h"

ContactMaterial read_material(const Yml *node) {
    const Yml *transition = yml_find(node, "transition_speed");
    for (const char *const *key = WORDS("dynamic_friction", "viscous_friction"); *key && !transition; key++)
        if (yml_find(node, *key))
            fail(node->scope, node->place, "'%s' acts only above a 'transition_speed'; give one", *key);
    return (ContactMaterial){yml_number_or(node, "stiffness", 0, STIFFEST, NAN),
                             yml_number_or(node, "dissipation", 0, LONGEST, NAN),
                             yml_number_or(node, "friction", 0, LONGEST, NAN),
                             yml_number_or(node, "transition_speed", 0, LONGEST, NAN),
                             yml_number_or(node, "dynamic_friction", 0, LONGEST, NAN),
                             yml_number_or(node, "viscous_friction", 0, LONGEST, NAN)};
}

static void read_capsule(Item item, const Yml *node, Collider *collider) {
    Vec3 from = item_point(item, yml_vec3(yml_require(node, "from"), LONGEST)),
         to = item_point(item, yml_vec3(yml_require(node, "to"), LONGEST));
    collider->frame = frame_mul(
        collider->frame, (Frame){rotation_between(vec_axis(2), vec_sub(to, from)), vec_lerp(from, to, 0.5)});
    collider->size.z = vec_distance(from, to) / 2;
}

void read_collider_shape(Item item, const Yml *node, Collider *collider) {
    static const char *const KINDS[] = {COLLIDER_KINDS, NULL};
    collider->kind = find_kind(node, KINDS);
    collider->frame = item_frame(item, node);
    const Yml *value = yml_find(node, KINDS[collider->kind]);
    if (collider->kind != COLLIDER_CAPSULE && (yml_find(node, "from") || yml_find(node, "to")))
        fail(node->scope, node->place, "only a capsule has 'from' and 'to'; place this one with 'at'");
    if (collider->kind == COLLIDER_PLANE) {
        Vec3 normal = item_point(item, read_direction(value));
        if (vec_length(normal) == 0)
            fail(node->scope, value->place, "a plane needs the direction that it faces, such as y");
        collider->frame.rotation = mat_mul(collider->frame.rotation, rotation_between(vec_axis(1), normal));
    } else if (collider->kind == COLLIDER_BOX) {
        collider->size = vec_scale(yml_vec3(value, LONGEST), 0.5);
    } else {
        collider->size = vec3(yml_number(value, 0, LONGEST), 0, 0);
    }
    if (collider->kind == COLLIDER_CAPSULE)
        read_capsule(item, node, collider);
}

void read_collider(BodyReader *reader, Item item) {
    const Yml *node = item.node, *group = yml_find(node, "group");
    yml_allow(node, WORDS("bone", COLLIDER_KINDS, "from", "to", "at", "orientation", MATERIAL_KEYS, "group",
                          "ignores", "meets", "mirror"));
    Collider *collider =
        body_add_collider(reader->scope, reader->body, item_name(reader, item, node->key), node->place);
    collider->bone = item_bone(reader, item, yml_require(node, "bone"));
    read_collider_shape(item, node, collider);
    collider->material = read_material(node);
    if (group)
        collider->group = body_collider_group(reader->scope, reader->body,
                                              item_name(reader, item, yml_text(group)), group->place);
}

void read_collider_filter(BodyReader *reader, Item item) {
    Body *body = reader->body;
    const Yml *meets = yml_find(item.node, "meets"), *ignores = yml_find(item.node, "ignores"),
              *list = meets ? meets : ignores;
    if (meets && ignores)
        fail(reader->scope, meets->place, "give 'meets' or 'ignores', not both");
    Collider *collider =
        &body->colliders[names_exact(&body->collider_names, item_name(reader, item, item.node->key))];
    collider->meets_only_listed = meets;
    for (int i = 0; i < yml_list(list); i++)
        *APPEND(reader->scope, collider->listed, collider->listed_count) =
            item_reference(reader, item, &list->items[i], &body->collider_groups, "group");
}
