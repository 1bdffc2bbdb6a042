// One page that holds the viewer and the scene. tools/viewer/recording.js reads what is written here.
#include "tools/scene/page.h"

#include "base/base64.h"

#include <string.h>

const char *const MARK_NAMES[] = {"goal", "push", "load", "touch", NULL};

void page_write_array(FILE *out, const char *name, const void *data, size_t size) {
    fprintf(out, ARRAY_TAG, name);
    base64_write(out, data, size);
    fputs("</script>\n", out);
}

void page_write_mesh(Scope *scope, FILE *out, const Mesh *mesh, int index, cJSON *json) {
    double extent = 1e-9;
    for (int v = 0; v < mesh->vertex_count; v++)
        extent = fmax(extent, vec_length(mesh->vertices[v]));
    int16_t *positions = NEW(scope, int16_t, 3 * mesh->vertex_count);
    for (int i = 0; i < 3 * mesh->vertex_count; i++)
        positions[i] = (int16_t)lround(vec_at(mesh->vertices[i / 3], i % 3) / extent * INT16_MAX);
    json_add_figure(json, "unit", extent / INT16_MAX);
    page_write_array(out, scope_format(scope, "vertices-%d", index), positions,
                     3 * sizeof *positions * (size_t)mesh->vertex_count);
    size_t size;
    const void *indices = pack_indices(scope, mesh, &size);
    page_write_array(out, scope_format(scope, "triangles-%d", index), indices, size);
}

static void write_muscles(Scope *scope, FILE *out, const Scene *scene, cJSON *json) {
    Route *routes = NULL;
    int route_count = 0;
    for (int m = 0; m < scene->model->musculature->muscle_count; m++) {
        const Muscle *muscle = &scene->model->body->muscles[m];
        const MuscleLook *look = &scene->looks[m];
        cJSON *item = json_append(json);
        cJSON_AddStringToObject(item, "name", muscle->name);
        cJSON_AddStringToObject(item, "layer", muscle->layer ? muscle->layer : "");
        json_add_figure(item, "peak", muscle->force);
        json_add_figure(item, "volume", look->volume);
        json_add_figure(item, "tendon", look->tendon);
        cJSON_AddNumberToObject(item, "firstRoute", route_count);
        cJSON_AddNumberToObject(item, "routeCount", look->route_count);
        for (int r = 0; r < look->route_count; r++)
            *APPEND(scope, routes, route_count) = look->routes[r];
    }
    page_write_array(out, "routes", routes, sizeof(Route) * (size_t)route_count);
    page_write_array(out, "route-points", scene->route_points,
                     sizeof(RoutePoint) * (size_t)scene->route_point_count);
}

// Dumbbells' meshes are numbered on from the bones'.
static void write_actors(Scope *scope, FILE *out, const Scene *scene, cJSON *json) {
    const Body *body = scene->model->body;
    cJSON *eyes = cJSON_AddArrayToObject(json, "eyes"), *things = cJSON_AddArrayToObject(json, "things");
    cJSON *effectors = cJSON_AddArrayToObject(json, "effectors"),
          *marks = cJSON_AddArrayToObject(json, "marks");
    for (int i = 0; i < body->eye_names.count; i++)
        json_add_figure(json_append(eyes), "radius", body->eyes[i].radius);
    for (int i = 0; i < scene->thing_count; i++) {
        cJSON *item = json_append(things);
        cJSON_AddStringToObject(item, "name", scene->thing_names[i]);
        const Collider *shape = &scene->thing_shapes[i];
        json_add_figure(item, "radius", shape->kind == COLLIDER_BOX ? 0 : shape->size.x);
        if (shape->kind == COLLIDER_BOX)
            cJSON_AddItemToObject(item, "box", json_vec3(vec_scale(shape->size, 2)));
        if (shape->kind == COLLIDER_CAPSULE)
            json_add_figure(item, "axis", 2 * shape->size.z);
    }
    for (int e = 0; e < body->effector_names.count; e++) {
        cJSON *item = json_append(effectors);
        cJSON_AddStringToObject(item, "name", body->effectors[e].name);
        cJSON_AddNumberToObject(item, "bone", body->effectors[e].bone);
        cJSON_AddItemToObject(item, "point", json_vec3(body->effectors[e].point));
        cJSON_AddBoolToObject(item, "gazes", body->effectors[e].gazes);
        json_add_figure(item, "radius", body->effectors[e].radius);
        if (scene_is_loaded(scene, e)) {
            Mesh mesh = dumbbell_mesh(scope, &body->bones[body->effectors[e].bone]);
            page_write_mesh(scope, out, &mesh, body->bone_names.count + e,
                            cJSON_AddObjectToObject(item, "dumbbell"));
        }
    }
    for (int i = 0; i < scene->mark_count; i++) {
        cJSON *item = json_append(marks);
        cJSON_AddStringToObject(item, "kind", MARK_NAMES[scene->marks[i].kind]);
        cJSON_AddNumberToObject(item, "effector", scene->marks[i].effector);
        json_add_figure(item, "from", scene->marks[i].from);
        json_add_figure(item, "to", scene->marks[i].to);
        cJSON_AddItemToObject(item, "vector", json_vec3(scene->marks[i].vector));
        json_add_figure(item, "scale", dumbbell_scale(scene->marks[i].mass));
        cJSON_AddNumberToObject(item, "thing", scene->marks[i].thing);
        cJSON_AddNumberToObject(item, "bone", scene->marks[i].bone);
        cJSON_AddItemToObject(item, "point", json_vec3(scene->marks[i].point));
    }
}

void page_write_description(Scope *scope, FILE *out, const cJSON *json) {
    fputs(DESCRIPTION_TAG, out);
    for (const char *c = json_text(scope, json, false); *c; c++) // no name can then close the element
        fputs(*c == '<' ? "\\u003c" : (char[]){*c, 0}, out);
    fputs("</script>\n", out);
}

static void write_recording(Scope *scope, FILE *out, const Scene *scene) {
    const Body *body = scene->model->body;
    size_t frames = (size_t)scene->frame_count, muscles = (size_t)body->muscle_names.count;
    cJSON *json = json_object(scope), *bones = cJSON_AddArrayToObject(json, "bones");
    cJSON_AddStringToObject(json, "title", scene->title);
    cJSON_AddStringToObject(json, "body", body->name);
    cJSON_AddBoolToObject(json, "planned", scene->planned);
    cJSON_AddNumberToObject(json, "routeUnit", scene->route_unit);
    for (int b = 0; b < body->bone_names.count; b++) {
        cJSON *bone = json_append(bones);
        cJSON_AddStringToObject(bone, "name", body->bones[b].name);
        page_write_mesh(scope, out, &scene->meshes[b], b, bone);
    }
    write_muscles(scope, out, scene, cJSON_AddArrayToObject(json, "muscles"));
    write_actors(scope, out, scene, json);
    if (scene->skin)
        page_write_skin(scope, out, scene->skin, cJSON_AddObjectToObject(json, "skin"));
    page_write_array(out, "times", scene->times, sizeof(float) * frames);
    page_write_array(out, "nodes", scene->nodes,
                     sizeof(float) * frames * NODE_FLOATS * (size_t)scene->node_count);
    page_write_array(out, "effectors", scene->effectors,
                     sizeof(float) * frames * EFFECTOR_FLOATS * (size_t)body->effector_names.count);
    page_write_array(out, "gaze", scene->gaze, sizeof(float) * frames * 4);
    page_write_array(out, "activations", scene->activations, frames * muscles);
    page_write_array(out, "forces", scene->forces, sizeof(uint16_t) * frames * muscles);
    if (scene->reactions) {
        cJSON *floor = cJSON_AddObjectToObject(json, "floor");
        cJSON_AddItemToObject(floor, "point", json_vec3(scene->floor.origin));
        cJSON_AddItemToObject(floor, "normal", json_vec3(scene->floor.rotation.y));
        page_write_array(out, "reactions", scene->reactions, sizeof(float) * frames * REACTION_FLOATS);
    }
    if (scene->capacities) {
        page_write_array(out, "capacities", scene->capacities, frames * muscles);
        cJSON_AddItemToObject(json, "conditions", cJSON_Duplicate(scene->conditions, true));
    }

    page_write_description(scope, out, json);
}

void scene_write_page(const Scene *scene, FILE *out) {
    Scope *scratch = scope_child(scene->scope);
    fputs(scene->page, out);
    write_recording(scratch, out, scene);
    fprintf(out, "<script>\n%s</script>\n", scene->script);
    scope_destroy(scratch);
}
