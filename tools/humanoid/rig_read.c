// Reads a binary glTF 2.0 file as far as its nodes.
#include "tools/humanoid/rig.h"

#include <string.h>

static const double EVEN = 1e-3; // the share by which a scale may differ along its axes

static _Noreturn void refuse(Scope *scope, const Rig *rig, const char *cause) {
    fail(scope, IN_FILE(rig->path), "%s; export the character again as glTF Binary (.glb)", cause);
}

static uint32_t word_at(Bytes file, size_t at) {
    uint32_t word = 0;
    if (at + sizeof word <= file.size)
        memcpy(&word, file.data + at, sizeof word);
    return word;
}

// A header of 12 bytes, and then the JSON and the binary chunk, each after its size and its kind.
static void read_chunks(Scope *scope, Rig *rig, Bytes file) {
    size_t text = word_at(file, 12), binary = word_at(file, 20 + text);
    if (word_at(file, 0) != GLB_MAGIC || word_at(file, 4) != 2 || word_at(file, 16) != GLB_JSON)
        refuse(scope, rig, "this is not a binary glTF of version 2");
    if (20 + text > file.size || (binary && 28 + text + binary > file.size))
        refuse(scope, rig, "the file is cut short");
    rig->json = json_parse(scope, scope_text(scope, file.data + 20, text));
    if (!cJSON_IsObject(rig->json))
        refuse(scope, rig, "its JSON is damaged");
    rig->binary = binary ? (Bytes){file.data + 28 + text, binary} : (Bytes){0};
    const cJSON *buffers = cJSON_GetObjectItem(rig->json, "buffers"), *image;
    bool outside =
        cJSON_GetArraySize(buffers) > 1 || cJSON_HasObjectItem(cJSON_GetArrayItem(buffers, 0), "uri");
    cJSON_ArrayForEach(image, cJSON_GetObjectItem(rig->json, "images")) {
        const char *uri = cJSON_GetStringValue(cJSON_GetObjectItem(image, "uri"));
        outside |= uri && strncmp(uri, "data:", 5) != 0;
    }
    if (outside)
        refuse(scope, rig, "some of its data or textures lie outside its one buffer");
}

static void read_numbers(Scope *scope, const Rig *rig, const cJSON *node, const char *key, double *numbers,
                         int count) {
    const cJSON *list = cJSON_GetObjectItem(node, key);
    for (int i = 0; list && i < count; i++)
        if (!(fabs(numbers[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(list, i))) < 1e9))
            refuse(scope, rig, scope_format(scope, "a node's '%s' is not %d numbers", key, count));
}

// In its parent.
static RigNode read_node(Scope *scope, const Rig *rig, const cJSON *json) {
    double shift[3] = {0}, q[4] = {0, 0, 0, 1}, size[3] = {1, 1, 1}, m[16] = {0};
    read_numbers(scope, rig, json, "translation", shift, 3);
    read_numbers(scope, rig, json, "rotation", q, 4);
    read_numbers(scope, rig, json, "scale", size, 3);
    read_numbers(scope, rig, json, "matrix", m, 16);
    Mat3 axes = m[15] ? (Mat3){vec_from(m), vec_from(m + 4), vec_from(m + 8)}
                      : mat_mul(rotation_from_quat(quat_unit((Quat){q[0], q[1], q[2], q[3]})),
                                mat_diagonal(vec_from(size)));
    double scale = cbrt(mat_determinant(axes));
    for (int i = 0; i < 3; i++)
        scale = fabs(vec_length(mat_column(&axes, i)) - scale) < EVEN * scale ? scale : NAN;
    return (RigNode){json,
                     -1,
                     {rotation_to_quat((Mat3){vec_unit(axes.x), vec_unit(axes.y), vec_unit(axes.z)}),
                      vec_from(m[15] ? m + 12 : shift)},
                     scale};
}

static void link_nodes(Scope *scope, Rig *rig) {
    const cJSON *child;
    int placed = 0;
    for (int n = 0; n < rig->node_count; n++) {
        cJSON_ArrayForEach(child, cJSON_GetObjectItem(rig->nodes[n].json, "children")) {
            int index = json_index(child, rig->node_count);
            if (index < 0 || rig->nodes[index].parent >= 0)
                refuse(scope, rig, "its nodes do not form a tree");
            rig->nodes[index].parent = n;
        }
    }
    for (int n = 0; n < rig->node_count; n++)
        if (rig->nodes[n].parent < 0)
            rig->order[placed++] = n;
    for (int i = 0; i < placed; i++) {
        const RigNode *parent = &rig->nodes[rig->order[i]];
        cJSON_ArrayForEach(child, cJSON_GetObjectItem(parent->json, "children")) {
            RigNode *node = &rig->nodes[rig->order[placed++] = child->valueint];
            node->world = rigid_mul(parent->world,
                                    (Rigid){node->world.turn, vec_scale(node->world.shift, parent->scale)});
            node->scale *= parent->scale;
        }
    }
    if (placed < rig->node_count)
        refuse(scope, rig, "its nodes do not form a tree");
}

Rig *rig_parse(Scope *scope, Bytes file, const char *path) {
    Rig *rig = NEW(scope, Rig, 1);
    rig->path = path;
    read_chunks(scope, rig, file);
    const cJSON *nodes = cJSON_GetObjectItem(rig->json, "nodes"), *node;
    if (cJSON_GetArraySize(nodes) > MOST_RIG_NODES)
        fail(scope, IN_FILE(path), "there are more than %d nodes; export the character alone",
             MOST_RIG_NODES);
    cJSON_ArrayForEach(node, nodes) {
        if (!cJSON_IsObject(node))
            refuse(scope, rig, "its JSON is damaged");
        *APPEND(scope, rig->nodes, rig->node_count) = read_node(scope, rig, node);
    }
    rig->order = NEW(scope, int, rig->node_count);
    link_nodes(scope, rig);
    rig_find_joints(scope, rig);
    return rig;
}

Rig *rig_read(Scope *scope, const char *path) {
    scope_add_input(scope, path);
    return rig_parse(scope, file_read_own(scope, path, MEGABYTES(LARGEST_RIG_MB), NOWHERE), path);
}
