// A rig's meshes, materials and textures pass through as they are. Each clip gets a copy of its nodes and
// skins, under a node of its own. The first copy keeps the rig's numbering, which its extensions may use.
#include "base/text.h"
#include "tools/humanoid/retarget.h"

// Takes all but what each clip has a copy of, and what the motion replaces.
static void take_assets(Gltf *gltf, const Rig *rig) {
    const cJSON *item, *copyright = cJSON_GetObjectItem(cJSON_GetObjectItem(rig->json, "asset"), "copyright");
    cJSON_ArrayForEach(item, rig->json) {
        bool own = false;
        for (const char *const *key =
                 WORDS("asset", "scene", "scenes", "nodes", "skins", "animations", "buffers");
             *key; key++)
            own |= text_same(item->string, *key);
        if (!own)
            cJSON_AddItemToObject(gltf->json, item->string, cJSON_Duplicate(item, true));
    }
    if (copyright)
        cJSON_AddItemToObject(cJSON_GetObjectItem(gltf->json, "asset"), "copyright",
                              cJSON_Duplicate(copyright, true));
    gltf_take_buffer(gltf, rig->binary);
}

// Adds to a number, or to each in a list.
static void renumber(cJSON *object, const char *key, int shift) {
    cJSON *value = cJSON_GetObjectItem(object, key);
    for (cJSON *number = cJSON_IsArray(value) ? value->child : value; number;
         number = number == value ? NULL : number->next)
        cJSON_SetNumberValue(number, number->valuedouble + shift);
}

// A node that moves must give its place, turn and size apart.
static void split_matrix(cJSON *json, const Rig *rig, const RigNode *node) {
    const RigNode top = {.world.turn = QUAT_IDENTITY, .scale = 1},
                  *parent = node->parent < 0 ? &top : &rig->nodes[node->parent];
    Rigid local = rigid_mul(rigid_inverse(parent->world), node->world);
    double scale = node->scale / parent->scale;
    for (const char *const *key = WORDS("matrix", "translation", "rotation", "scale"); *key; key++)
        cJSON_DeleteItemFromObject(json, *key);
    cJSON_AddItemToObject(json, "translation", json_vec3(vec_scale(local.shift, 1 / parent->scale)));
    cJSON_AddItemToObject(
        json, "rotation",
        cJSON_CreateDoubleArray((double[]){local.turn.x, local.turn.y, local.turn.z, local.turn.w}, 4));
    cJSON_AddItemToObject(json, "scale", json_vec3(vec3(scale, scale, scale)));
}

// Returns the copy's first node.
static int copy_nodes(Gltf *gltf, const Rig *rig, int *skin_count) {
    int first = gltf->node_count;
    const cJSON *skin;
    for (int n = 0; n < rig->node_count; n++) {
        cJSON *copy = cJSON_Duplicate(rig->nodes[n].json, true);
        renumber(copy, "children", first);
        renumber(copy, "skin", *skin_count);
        for (int j = 0; j < HUMANOID_JOINTS && cJSON_HasObjectItem(copy, "matrix"); j++)
            if (rig->joints[j] == n)
                split_matrix(copy, rig, &rig->nodes[n]);
        cJSON_AddItemToArray(gltf_list(gltf, "nodes"), copy);
    }
    gltf->node_count += rig->node_count;
    cJSON_ArrayForEach(skin, cJSON_GetObjectItem(rig->json, "skins")) {
        cJSON *copy = cJSON_Duplicate(skin, true);
        renumber(copy, "joints", first);
        renumber(copy, "skeleton", first);
        cJSON_AddItemToArray(gltf_list(gltf, "skins"), copy);
        ++*skin_count;
    }
    return first;
}

static void animate(Gltf *gltf, const Reel *reel, const Clip *clip, Retarget *retarget, int first_node) {
    const int *joints = retarget->rig->joints;
    size_t count = (size_t)clip->count;
    float *times = NEW(gltf->scope, float, count), *places = NEW(gltf->scope, float, 3 * count),
          *turns = NEW(gltf->scope, float, 4 * count * HUMANOID_JOINTS);
    for (size_t f = 0; f < count; f++) {
        HumanoidPose pose;
        retarget_pose(retarget, &clip->poses[f], &pose);
        times[f] = (float)(((double)f + clip->first) * reel->period);
        for (int k = 0; k < 3; k++)
            places[3 * f + (size_t)k] = (float)vec_at(pose.hips, k);
        for (size_t j = 0; j < HUMANOID_JOINTS; j++) {
            float *turn = &turns[4 * (j * count + f)];
            const double parts[] = {pose.turns[j].x, pose.turns[j].y, pose.turns[j].z, pose.turns[j].w};
            for (int k = 0; k < 4; k++)
                turn[k] = (float)parts[k];
        }
    }
    int input = gltf_accessor(gltf, times, GLTF_FLOAT, 1, clip->count, GLTF_PLAIN);
    gltf_animate(gltf, reel->title, first_node + joints[JOINT_HIPS], "translation", input,
                 gltf_accessor(gltf, places, GLTF_FLOAT, 3, clip->count, GLTF_PLAIN));
    for (size_t j = 0; j < HUMANOID_JOINTS; j++)
        if (joints[j] >= 0)
            gltf_animate_turns(gltf, reel->title, first_node + joints[j], input, &turns[4 * j * count],
                               clip->count);
}

void rig_write(Scope *holder, const Rig *rig, const Reel *reel, FILE *out) {
    Scope *scope = scope_child(holder);
    cJSON *roots;
    Gltf gltf = gltf_create(scope, reel->title, &roots);
    int skin_count = 0, index;
    take_assets(&gltf, rig);
    for (const Clip *clip = reel->clips; clip < reel->clips + reel->clip_count; clip++) {
        Retarget retarget = retarget_create(scope, rig, clip->model);
        int first = copy_nodes(&gltf, rig, &skin_count);
        cJSON *node = gltf_node(&gltf, clip->name, &index),
              *children = cJSON_AddArrayToObject(node, "children");
        for (int n = 0; n < rig->node_count; n++)
            if (rig->nodes[n].parent < 0)
                cJSON_AddItemToArray(children, cJSON_CreateNumber(first + n));
        cJSON_AddItemToArray(roots, cJSON_CreateNumber(index));
        gltf_show_between(&gltf, reel->title, node, index, reel->in_place ? clip->scale * retarget.size : 1,
                          (Showing){clip->first, clip->count, reel->frame_count, reel->period});
        animate(&gltf, reel, clip, &retarget, first);
    }
    gltf_write(&gltf, out);
    scope_destroy(scope);
}
