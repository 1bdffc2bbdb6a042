// The film as glTF: a node for each take, which shrinks away outside its time, with the puppet's parts under
// it.
#include "tools/film/film.h"
#include "tools/scene/gltf_buffer.h"

static const float GONE = 1e-6f;

static void add_presence(Gltf *gltf, const Film *film, const Take *take, int node) {
    float start = (float)(take->first * film->period),
          end = (float)((take->first + take->count - 1) * film->period), blink = (float)film->period / 4;
    const float keys[][2] = {{start - blink, GONE}, {start, 1}, {end + blink, 1}, {end + 2 * blink, GONE}};
    float *times = NEW(gltf->scope, float, 4), *sizes = NEW(gltf->scope, float, 12);
    int count = 0;
    for (int i = take->first == 0; i < 4 - (take->first + take->count == film->frame_count); i++, count++) {
        times[count] = keys[i][0];
        sizes[3 * count] = sizes[3 * count + 1] = sizes[3 * count + 2] = keys[i][1];
    }
    int input = gltf_accessor(gltf, times, GLTF_FLOAT, 1, count, GLTF_PLAIN);
    gltf_animate(gltf, film->title, node, "scale", input,
                 gltf_accessor(gltf, sizes, GLTF_FLOAT, 3, count, GLTF_PLAIN));
}

static int add_part(Gltf *gltf, const Film *film, const Take *take, int part, int mesh, int times) {
    const Puppet *puppet = &film->puppets[take->puppet];
    int index;
    cJSON *node = gltf_node(gltf, puppet_part_name(puppet, part), &index);
    float *moves = NEW(gltf->scope, float, 3 * take->count),
          *turns = NEW(gltf->scope, float, 4 * take->count);
    for (int f = 0; f < take->count; f++) {
        const float *pose = &take->frames[f * puppet_width(puppet) + PART_FLOATS * part];
        float agreement = 0; // the short way round
        for (int k = 0; k < 4 && f; k++)
            agreement += pose[3 + k] * turns[4 * (f - 1) + k];
        for (int k = 0; k < PART_FLOATS; k++)
            *(k < 3 ? &moves[3 * f + k] : &turns[4 * f + k - 3]) =
                k >= 3 && agreement < 0 ? -pose[k] : pose[k];
    }
    if (mesh >= 0)
        cJSON_AddNumberToObject(node, "mesh", mesh);
    cJSON_AddItemToObject(node, "translation", cJSON_CreateFloatArray(moves, 3));
    cJSON_AddItemToObject(node, "rotation", cJSON_CreateFloatArray(turns, 4));
    if (take->scale != 1)
        cJSON_AddItemToObject(node, "scale", json_vec3(vec3(take->scale, take->scale, take->scale)));
    gltf_animate(gltf, film->title, index, "translation", times,
                 gltf_accessor(gltf, moves, GLTF_FLOAT, 3, take->count, GLTF_PLAIN));
    gltf_animate(gltf, film->title, index, "rotation", times,
                 gltf_accessor(gltf, turns, GLTF_FLOAT, 4, take->count, GLTF_PLAIN));
    return index;
}

static int add_take(Gltf *gltf, const Film *film, const Take *take, const int *meshes) {
    int index;
    cJSON *node = gltf_node(gltf, take->name, &index), *children = cJSON_AddArrayToObject(node, "children");
    if (take->first)
        cJSON_AddItemToObject(node, "scale", cJSON_CreateFloatArray((float[]){GONE, GONE, GONE}, 3));
    add_presence(gltf, film, take, index);
    float *times = NEW(gltf->scope, float, take->count);
    for (int f = 0; f < take->count; f++)
        times[f] = (float)((take->first + f) * film->period);
    int input = gltf_accessor(gltf, times, GLTF_FLOAT, 1, take->count, GLTF_PLAIN);
    for (int part = 0; part < film->puppets[take->puppet].part_count; part++)
        cJSON_AddItemToArray(children,
                             cJSON_CreateNumber(add_part(gltf, film, take, part, meshes[part], input)));
    return index;
}

// Each part's mesh, or -1.
static int *add_meshes(Gltf *gltf, const Puppet *puppet) {
    int *meshes = NEW(gltf->scope, int, puppet->part_count);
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
        cJSON_AddItemToArray(roots, cJSON_CreateNumber(add_take(&gltf, film, take, meshes[take->puppet])));
    }
    gltf_write(&gltf, out);
    scope_destroy(scratch);
}
