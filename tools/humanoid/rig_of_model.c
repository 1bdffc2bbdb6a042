// Each part of the puppet goes whole with the nearest joint above its bone.
#include "tools/film/puppet.h"
#include "tools/humanoid/rig.h"

#include <stdlib.h>

static int joint_of(const Humanoid *humanoid, const Body *body, int bone) {
    for (; bone > GROUND; bone = body->bones[bone].parent)
        for (int j = 0; j < HUMANOID_JOINTS; j++)
            if (humanoid->matched[j] && humanoid->bones[j] == bone)
                return j;
    return JOINT_HIPS;
}

static void add_joints(Gltf *gltf, const Humanoid *humanoid, const Rigid *t_pose) {
    cJSON *skin = gltf_add(gltf, "skins", NULL), *joints = cJSON_AddArrayToObject(skin, "joints"),
          *children[HUMANOID_JOINTS] = {0}, *nodes[HUMANOID_JOINTS];
    Frame frames[HUMANOID_JOINTS];
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        int parent = HUMANOID_NAMES[j].parent;
        nodes[j] = gltf_node(gltf, HUMANOID_NAMES[j].mixamo, NULL);
        cJSON_AddItemToObject(nodes[j], "translation", json_vec3(humanoid->offsets[j]));
        cJSON_AddItemToArray(joints, cJSON_CreateNumber(j));
        if (j && !children[parent])
            children[parent] = cJSON_AddArrayToObject(nodes[parent], "children");
        if (j)
            cJSON_AddItemToArray(children[parent], cJSON_CreateNumber(j));
        frames[j] = (Frame){MAT3_IDENTITY, t_pose[j].shift};
    }
    cJSON_AddNumberToObject(skin, "inverseBindMatrices",
                            gltf_accessor(gltf, inverse_matrices(gltf->scope, frames, HUMANOID_JOINTS),
                                          GLTF_FLOAT, 16, HUMANOID_JOINTS, GLTF_PLAIN));
}

// Returns its node, or -1 if there is nothing to draw.
static int add_skin(Gltf *gltf, const Model *model, const Humanoid *humanoid, const Rigid *t_pose) {
    Scope *scope = gltf->scope;
    Puppet puppet = puppet_create(scope, model);
    Mesh mesh = {0};
    int count = 0, index;
    for (int i = 0; i < puppet.part_count; i++)
        count += puppet.parts[i].mesh.vertex_count;
    uint16_t *joints = NEW(scope, uint16_t, 4 * count);
    float *weights = NEW(scope, float, 4 * count);
    for (const PuppetPart *part = puppet.parts; part < puppet.parts + puppet.part_count; part++) {
        int joint = joint_of(humanoid, model->body, part->bone + 1), first = mesh.vertex_count;
        Rigid move = rigid_mul(t_pose[joint], rigid_inverse(humanoid->at_rest[joint]));
        mesh_add(scope, &mesh, &part->mesh, vec3(1, 1, 1),
                 frame_mul((Frame){rotation_from_quat(move.turn), move.shift},
                           model->skeleton->rest_frames[part->bone + 1]));
        for (int v = first; v < mesh.vertex_count; v++) {
            joints[4 * v] = (uint16_t)joint;
            weights[4 * v] = 1;
        }
    }
    if (!mesh.triangle_count)
        return -1;
    gltf_material(gltf, "person", 0.8, 0.74, 0.6);
    cJSON *attributes = gltf_mesh(gltf, "body", &mesh, 0, &index);
    cJSON_AddNumberToObject(attributes, "JOINTS_0",
                            gltf_accessor(gltf, joints, GLTF_SHORT, 4, count, GLTF_VERTICES));
    cJSON_AddNumberToObject(attributes, "WEIGHTS_0",
                            gltf_accessor(gltf, weights, GLTF_FLOAT, 4, count, GLTF_VERTICES));
    cJSON *node = gltf_node(gltf, "body", &index);
    cJSON_AddNumberToObject(node, "mesh", 0);
    cJSON_AddNumberToObject(node, "skin", 0);
    return index;
}

Rig *rig_of_model(Scope *scope, const Model *model) {
    Humanoid humanoid = humanoid_create(model->skeleton);
    Rigid t_pose[HUMANOID_JOINTS];
    cJSON *roots;
    Gltf gltf = gltf_create(scope, model->body->name, &roots);
    humanoid_place(&humanoid, NULL, t_pose);
    add_joints(&gltf, &humanoid, t_pose);
    cJSON_AddItemToArray(roots, cJSON_CreateNumber(JOINT_HIPS));
    int skin = add_skin(&gltf, model, &humanoid, t_pose);
    if (skin >= 0)
        cJSON_AddItemToArray(roots, cJSON_CreateNumber(skin));
    Bytes file = {0};
    FILE *out = open_memstream(&file.data, &file.size);
    if (!out)
        fail_run(scope, NOWHERE, "out of memory");
    gltf_write(&gltf, out);
    fclose(out);
    scope_defer(scope, free, file.data);
    return rig_parse(scope, file, model->body->path);
}
