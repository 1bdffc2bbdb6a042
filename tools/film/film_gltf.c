// The film as glTF: a node for each take, which shrinks away outside its time, with the puppet's parts under
// it.
#include "tools/film/film.h"
#include "tools/film/soft_puppet.h"
#include "tools/scene/gltf_buffer.h"

static int add_part(Gltf *gltf, const Film *film, const Take *take, int part, int mesh, int times) {
    const Puppet *puppet = &film->puppets[take->puppet];
    int index;
    cJSON *node = gltf_node(gltf, puppet_part_name(puppet, part), &index);
    if (mesh >= 0)
        cJSON_AddNumberToObject(node, "mesh", mesh);
    if (take->scale != 1)
        cJSON_AddItemToObject(node, "scale", json_vec3(vec3(take->scale, take->scale, take->scale)));
    gltf_animate_poses(gltf, film->title, node, index, times,
                       (Poses){&take->frames[PART_FLOATS * part], puppet_width(puppet), take->count});
    return index;
}

// A skinned mesh follows its joints alone, so it hangs from the scene and not from the take's node.
static void add_soft_skin(Gltf *gltf, const Take *take, const SoftPuppet *soft, int mesh, const cJSON *joints,
                          cJSON *roots) {
    Frame *rests = NEW(gltf->scope, Frame, soft->joint_count);
    for (int j = 0; j < soft->joint_count; j++)
        rests[j] = (Frame){MAT3_IDENTITY, soft->joints[j].rest};
    int index;
    cJSON *node = gltf_node(gltf, scope_format(gltf->scope, "%s skin", take->name), &index);
    cJSON_AddNumberToObject(node, "mesh", mesh);
    cJSON_AddNumberToObject(node, "skin", cJSON_GetArraySize(gltf_list(gltf, "skins")));
    cJSON_AddItemToArray(roots, cJSON_CreateNumber(index));
    cJSON *skin = gltf_add(gltf, "skins", take->name);
    cJSON_AddItemToObject(skin, "joints", cJSON_Duplicate(joints, true));
    cJSON_AddNumberToObject(skin, "inverseBindMatrices",
                            gltf_accessor(gltf, inverse_matrices(gltf->scope, rests, soft->joint_count),
                                          GLTF_FLOAT, 16, soft->joint_count, GLTF_PLAIN));
}

static void add_take(Gltf *gltf, const Film *film, const Take *take, const int *meshes, cJSON *roots) {
    int index;
    cJSON *node = gltf_node(gltf, take->name, &index), *children = cJSON_AddArrayToObject(node, "children");
    gltf_show_between(gltf, film->title, node, index, 1,
                      (Showing){take->first, take->count, film->frame_count, film->period});
    if (take->first) // for viewers that do not play it
        cJSON_AddItemToObject(node, "scale", json_vec3(vec3(GLTF_GONE, GLTF_GONE, GLTF_GONE)));
    float *times = NEW(gltf->scope, float, take->count);
    for (int f = 0; f < take->count; f++)
        times[f] = (float)((take->first + f) * film->period);
    int input = gltf_accessor(gltf, times, GLTF_FLOAT, 1, take->count, GLTF_PLAIN);
    const Puppet *puppet = &film->puppets[take->puppet];
    const HeadLook *look = NULL;
    for (int i = 0; i < film->face_count; i++)
        look = film->faces[i]->name == take->name ? film->faces[i]->look : look;
    for (int part = 0; part < puppet->part_count; part++) {
        int mesh = look && head_covers(look, puppet->parts[part].bone + 1) ? -1 : meshes[part];
        cJSON_AddItemToArray(children, cJSON_CreateNumber(add_part(gltf, film, take, part, mesh, input)));
    }
    cJSON_AddItemToArray(roots, cJSON_CreateNumber(index));
    if (puppet->soft)
        add_soft_skin(gltf, take, puppet->soft, meshes[puppet->part_count], children, roots);
}

static int add_soft_mesh(Gltf *gltf, const SoftPuppet *soft) {
    int index, count = soft->skin.vertex_count, material = gltf_material(gltf, soft->body->name, 1, 1, 1);
    cJSON_AddTrueToObject(cJSON_GetArrayItem(gltf_list(gltf, "materials"), material), "doubleSided");
    cJSON *attributes = gltf_mesh(gltf, soft->body->name, &soft->skin, material, &index);
    cJSON_AddNumberToObject(attributes, "COLOR_0",
                            gltf_accessor(gltf, soft->colours, GLTF_BYTE, 4, count, GLTF_VERTICES));
    cJSON_AddNumberToObject(
        attributes, "JOINTS_0",
        gltf_accessor(gltf, soft->skin_joints, GLTF_SHORT, SKIN_BONES, count, GLTF_VERTICES));
    cJSON_AddNumberToObject(
        attributes, "WEIGHTS_0",
        gltf_accessor(gltf, soft->skin_weights, GLTF_FLOAT, SKIN_BONES, count, GLTF_VERTICES));
    return index;
}

// Each part's mesh, or -1; and then a soft body's.
static int *add_meshes(Gltf *gltf, const Puppet *puppet) {
    int *meshes = NEW(gltf->scope, int, puppet->part_count + 1);
    if (puppet->soft)
        meshes[puppet->part_count] = add_soft_mesh(gltf, puppet->soft);
    for (int i = 0; i < puppet->part_count; i++) {
        meshes[i] = -1;
        if (puppet->parts[i].mesh.triangle_count)
            gltf_mesh(gltf, puppet_part_name(puppet, i), &puppet->parts[i].mesh, 0, &meshes[i]);
    }
    return meshes;
}

void film_write_gltf(const Film *film, FILE *out) {
    Scope *scratch = scope_child(film->scope);
    cJSON *roots;
    Gltf gltf = gltf_create(scratch, film->title, &roots);
    gltf_material(&gltf, "person", 0.8, 0.74, 0.6);
    int **meshes = NEW(scratch, int *, film->puppet_count);
    for (const Take *take = film->takes; take && take < film->takes + film->take_count; take++) {
        if (!meshes[take->puppet])
            meshes[take->puppet] = add_meshes(&gltf, &film->puppets[take->puppet]);
        add_take(&gltf, film, take, meshes[take->puppet], roots);
    }
    for (int i = 0; i < film->face_count; i++)
        gltf_add_face(&gltf, film->title, film->faces[i], roots);
    gltf_write(&gltf, out);
    scope_destroy(scratch);
}
