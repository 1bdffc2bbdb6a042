// Takes a scene back out of its page, which alone holds the things, marks and gaze of a finished run.
#include "base/base64.h"
#include "tools/scene/page.h"

#include <string.h>

enum { LARGEST_PAGE_MB = 2048 };

typedef struct {
    Scope *scope;
    const char *path, *text;
} Page;

static void require(const Page *page, bool sound) {
    if (!sound)
        fail(page->scope, IN_FILE(page->path), "this page is damaged, or is not of this run");
}

static const char *after(const Page *page, const char *tag) {
    const char *at = strstr(page->text, tag);
    require(page, at);
    return at + strlen(tag);
}

// If `*count` is negative, the array sets it.
static void *read_array(const Page *page, const char *name, size_t size, int *count) {
    Bytes bytes = base64_decode(page->scope, after(page, scope_format(page->scope, ARRAY_TAG, name)));
    if (*count < 0)
        *count = (int)(bytes.size / size);
    require(page, bytes.size == size * (size_t)*count);
    return bytes.data;
}

static double number(const cJSON *json, const char *key) {
    const cJSON *item = cJSON_GetObjectItem(json, key);
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

static Vec3 vector(const cJSON *json, const char *key) {
    double values[3];
    for (int k = 0; k < 3; k++)
        values[k] = cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(json, key), k));
    return vec_from(values);
}

static int index_below(const Page *page, const cJSON *json, const char *key, int count) {
    require(page, number(json, key) >= 0 && number(json, key) < count);
    return (int)number(json, key);
}

static const char *text_or(const cJSON *json, const char *key, const char *otherwise) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(json, key));
    return text ? text : otherwise;
}

static void read_routes(const Page *page, Scene *scene, const cJSON *muscles) {
    int count = -1, m = 0;
    Route *routes = read_array(page, "routes", sizeof *routes, &count);
    scene->route_point_count = -1;
    scene->route_points = read_array(page, "route-points", sizeof(RoutePoint), &scene->route_point_count);
    for (const Route *route = routes; route < routes + count; route++)
        require(page, route->count >= 0 && route->count <= MOST_DRAWN_POINTS && route->first >= 0 &&
                          route->first <= scene->route_point_count - route->count);
    for (int i = 0; i < scene->route_point_count; i++)
        require(page, scene->route_points[i].bone >= 0 &&
                          scene->route_points[i].bone < scene->model->skeleton->bone_count);
    require(page,
            cJSON_IsArray(muscles) && cJSON_GetArraySize(muscles) == scene->model->musculature->muscle_count);
    for (const cJSON *muscle = muscles->child; muscle; muscle = muscle->next, m++) {
        int first = index_below(page, muscle, "firstRoute", count);
        scene->looks[m].routes = routes + first;
        scene->looks[m].route_count = index_below(page, muscle, "routeCount", count - first + 1);
    }
}

static void read_marks(const Page *page, Scene *scene, const cJSON *marks) {
    for (const cJSON *json = marks ? marks->child : NULL; json; json = json->next) {
        const Body *body = scene->model->body;
        Mark *mark = APPEND(scene->scope, scene->marks, scene->mark_count);
        *mark = (Mark){.kind = choose_word(page->scope, text_or(json, "kind", ""), MARK_NAMES, "mark",
                                           IN_FILE(page->path)),
                       .effector = -1,
                       .from = number(json, "from"),
                       .to = number(json, "to"),
                       .vector = vector(json, "vector"),
                       .mass = DUMBBELL_MASS * pow(number(json, "scale"), 3),
                       .thing = index_below(page, json, "thing", max_int(scene->thing_count, 1))};
        if (mark->kind != MARK_PUSH || number(json, "effector") >= 0)
            mark->effector = index_below(page, json, "effector", body->effector_names.count);
        mark->bone = mark->effector < 0 ? index_below(page, json, "bone", body->bone_names.count)
                                        : body->effectors[mark->effector].bone;
        mark->point = mark->effector < 0 ? vector(json, "point") : body->effectors[mark->effector].point;
    }
}

static Collider read_shape(const Page *page, const cJSON *thing) {
    Collider shape = collider_sphere(GROUND, vec3(0, 0, 0), clamp(number(thing, "radius"), 0, LONGEST));
    shape.size.z = clamp(number(thing, "axis"), 0, 2 * LONGEST) / 2;
    shape.kind = cJSON_HasObjectItem(thing, "box") ? COLLIDER_BOX
                 : shape.size.z > 0                ? COLLIDER_CAPSULE
                                                   : COLLIDER_SPHERE;
    if (shape.kind == COLLIDER_BOX)
        shape.size = vec_scale(vector(thing, "box"), 0.5);
    require(page, vec_length(shape.size) <= 2 * LONGEST);
    return shape;
}

static void read_frames(const Page *page, Scene *scene) {
    const Body *body = scene->model->body;
    size_t muscles = (size_t)body->muscle_names.count;
    int *frames = &scene->frame_count;
    *frames = -1;
    scene->times = read_array(page, "times", sizeof(float), frames);
    require(page, *frames > 0);
    scene->nodes = read_array(page, "nodes", sizeof(float) * NODE_FLOATS * (size_t)scene->node_count, frames);
    scene->effectors = read_array(
        page, "effectors", sizeof(float) * EFFECTOR_FLOATS * (size_t)body->effector_names.count, frames);
    scene->gaze = read_array(page, "gaze", sizeof(float) * 4, frames);
    scene->activations = read_array(page, "activations", muscles, frames);
    scene->forces = read_array(page, "forces", sizeof(uint16_t) * muscles, frames);
    if (scene->conditions)
        scene->capacities = read_array(page, "capacities", muscles, frames);
}

Scene *scene_read_page(Scope *scope, const Model *model, const char *path) {
    Page page = {scope, path, file_read_own(scope, path, MEGABYTES(LARGEST_PAGE_MB), NOWHERE).data};
    const cJSON *json = json_parse(scope, after(&page, DESCRIPTION_TAG)),
                *things = cJSON_GetObjectItem(json, "things");
    require(&page, cJSON_IsArray(things));
    int count = cJSON_GetArraySize(things), i = 0;
    const char **names = NEW(scope, const char *, count);
    Collider *shapes = NEW(scope, Collider, count);
    for (const cJSON *thing = things->child; thing; thing = thing->next, i++) {
        names[i] = text_or(thing, "name", scope_format(scope, "thing_%d", i + 1));
        shapes[i] = read_shape(&page, thing);
    }
    Scene *scene = scene_create(scope, model, text_or(json, "title", ""), 1, names, count);
    scene->thing_shapes = shapes;
    scene->planned = cJSON_IsTrue(cJSON_GetObjectItem(json, "planned"));
    scene->route_unit = number(json, "routeUnit");
    scene->conditions = cJSON_GetObjectItem(json, "conditions");
    read_frames(&page, scene);
    // Earlier releases wrote neither.
    cJSON *story = cJSON_GetObjectItem(json, "story");
    scene->story = story ? story : scene->story;
    scene->coordinates =
        story ? read_array(&page, "coordinates", sizeof(float) * (size_t)model->skeleton->dof_count,
                           &scene->frame_count)
              : NULL;
    const cJSON *floor = cJSON_GetObjectItem(json, "floor");
    if (floor) {
        scene->floor =
            (Frame){rotation_between(vec_axis(1), vector(floor, "normal")), vector(floor, "point")};
        scene->reactions =
            read_array(&page, "reactions", sizeof(float) * REACTION_FLOATS, &scene->frame_count);
    }
    read_routes(&page, scene, cJSON_GetObjectItem(json, "muscles"));
    read_marks(&page, scene, cJSON_GetObjectItem(json, "marks"));
    return scene;
}
