// tools/viewer/crowd_film.js reads what is written here.
#include "tools/film/film.h"
#include "tools/film/soft_puppet.h"
#include "tools/scene/page.h"

// Places are kept to half a millimetre, from the first part's; all else is from -1 to 1, or in tens of
// metres.
static const double PLACE_UNIT = 0.0005, LONGEST_SIGHT = 10;

static int16_t packed(double value) {
    return (int16_t)lround(clamp(value, -INT16_MAX, INT16_MAX));
}

static void pack_frame(const Puppet *puppet, const float *frame, int16_t *out) {
    int sight = PART_FLOATS * puppet->part_count;
    for (int i = 0; i < puppet_width(puppet); i++) {
        int k = i % PART_FLOATS;
        bool is_place = i < sight + SIGHT_FLOATS && k < 3;
        out[i] =
            packed(is_place ? (frame[i] - frame[k]) / PLACE_UNIT
                            : frame[i] * INT16_MAX / (i == sight + SIGHT_FLOATS - 1 ? LONGEST_SIGHT : 1));
    }
}

static void write_takes(Scope *scope, FILE *out, const Film *film, cJSON *json) {
    size_t rows = 0, values = 0, row = 0, value = 0;
    for (const Take *take = film->takes; take && take < film->takes + film->take_count; take++) {
        rows += (size_t)take->count;
        values += (size_t)take->count * (size_t)puppet_width(&film->puppets[take->puppet]);
    }
    float *anchors = NEW(scope, float, 3 * rows);
    int16_t *frames = NEW(scope, int16_t, values);
    for (const Take *take = film->takes; take && take < film->takes + film->take_count; take++) {
        const Puppet *puppet = &film->puppets[take->puppet];
        size_t width = (size_t)puppet_width(puppet);
        cJSON *item = json_append(json);
        cJSON_AddStringToObject(item, "name", take->name);
        cJSON_AddNumberToObject(item, "puppet", take->puppet);
        cJSON_AddNumberToObject(item, "first", take->first);
        cJSON_AddNumberToObject(item, "count", take->count);
        json_add_figure(item, "scale", take->scale);
        cJSON_AddNumberToObject(item, "row", (double)row);
        cJSON_AddNumberToObject(item, "value", (double)value);
        for (size_t f = 0; f < (size_t)take->count; f++, row++, value += width) {
            for (size_t k = 0; k < 3; k++)
                anchors[3 * row + k] = take->frames[f * width + k];
            pack_frame(puppet, &take->frames[f * width], &frames[value]);
        }
    }
    page_write_array(out, "anchors", anchors, 3 * rows * sizeof *anchors);
    page_write_array(out, "frames", frames, values * sizeof *frames);
}

// As straight lines between its points: four numbers each, the part and the place on it.
static void add_muscle(cJSON *json, const Muscle *muscle) {
    cJSON *points = cJSON_CreateArray();
    cJSON_AddItemToArray(json, points);
    for (const PathPoint *p = muscle->path.points; p < muscle->path.points + muscle->path.point_count; p++)
        if (p->bone != GROUND && !p->moves)
            cJSON_AddItemToArray(
                points, cJSON_CreateDoubleArray((double[]){p->bone - 1, p->at.x, p->at.y, p->at.z}, 4));
}

// Each spring is given as a muscle is.
static void write_soft_puppet(Scope *scope, FILE *out, const SoftPuppet *soft, int mesh, cJSON *item) {
    cJSON *skin = cJSON_AddObjectToObject(item, "skin"), *rests = cJSON_AddArrayToObject(skin, "rests"),
          *springs = cJSON_AddArrayToObject(skin, "springs");
    size_t vertices = (size_t)soft->skin.vertex_count;
    page_write_mesh(scope, out, &soft->skin, mesh, skin);
    page_write_array(out, scope_format(scope, "colours-%d", mesh), soft->colours, 4 * vertices);
    page_write_array(out, scope_format(scope, "joints-%d", mesh), soft->skin_joints,
                     SKIN_BONES * sizeof(uint16_t) * vertices);
    page_write_array(out, scope_format(scope, "weights-%d", mesh), soft->skin_weights,
                     SKIN_BONES * sizeof(float) * vertices);
    json_add_figure(skin, "length", soft->body->length);
    cJSON_AddItemToObject(skin, "muscleNames",
                          cJSON_CreateStringArray(soft->body->muscle_names.names, soft->body->muscle_count));
    for (int j = 0; j < soft->joint_count; j++)
        cJSON_AddItemToArray(rests, json_vec3(soft->joints[j].rest));
    for (int i = 0; i < soft->body->spring_count; i++) {
        cJSON *ends = cJSON_CreateArray();
        cJSON_AddItemToArray(i < soft->body->muscle_count ? cJSON_GetObjectItem(item, "muscles") : springs,
                             ends);
        for (int end = 0; end < 2; end++) {
            int mass = soft->body->springs[i].ends[end], joint = soft->joint_of[mass];
            Vec3 at = vec_sub(soft->body->masses[mass].at, soft->joints[joint].rest);
            cJSON_AddItemToArray(
                ends,
                cJSON_CreateFloatArray((float[]){(float)joint, (float)at.x, (float)at.y, (float)at.z}, 4));
        }
    }
}

static void write_puppets(Scope *scope, FILE *out, const Film *film, cJSON *json) {
    int meshes = 0;
    for (const Puppet *puppet = film->puppets; puppet < film->puppets + film->puppet_count; puppet++) {
        cJSON *item = json_append(json), *parts = cJSON_AddArrayToObject(item, "parts"),
              *muscles = cJSON_AddArrayToObject(item, "muscles");
        cJSON_AddBoolToObject(item, "isThing", !puppet->body && !puppet->soft);
        cJSON_AddNumberToObject(item, "firstMesh", meshes);
        if (puppet->soft)
            write_soft_puppet(scope, out, puppet->soft, meshes++, item);
        for (int i = 0; i < puppet->part_count; i++)
            page_write_mesh(scope, out, &puppet->parts[i].mesh, meshes++, json_append(parts));
        for (int m = 0; puppet->body && m < puppet->muscle_count; m++)
            add_muscle(muscles, &puppet->body->muscles[m]);
    }
}

void film_write_page(const Film *film, FILE *out) {
    Scope *scratch = scope_child(film->scope);
    fputs(film->page, out);
    cJSON *json = json_object(scratch);
    cJSON_AddStringToObject(json, "title", film->title);
    cJSON_AddItemToObject(json, "story", cJSON_Duplicate(film->story, true));
    cJSON_AddNumberToObject(json, "start", film->start);
    cJSON_AddNumberToObject(json, "period", film->period);
    cJSON_AddNumberToObject(json, "frames", film->frame_count);
    if (!isnan(film->slope))
        cJSON_AddNumberToObject(json, "slope", film->slope);
    json_add_figure(json, "floor", film->floor);
    if (film->tank)
        cJSON_AddItemToObject(json, "tank", json_vec3(*film->tank));
    page_write_array(out, "walls", film->walls, 4 * sizeof *film->walls * (size_t)film->wall_count);
    write_puppets(scratch, out, film, cJSON_AddArrayToObject(json, "puppets"));
    write_takes(scratch, out, film, cJSON_AddArrayToObject(json, "takes"));
    page_write_faces(scratch, out, film->faces, film->face_count, json);
    page_write_description(scratch, out, json);
    fprintf(out, "<script>\n%s</script>\n", film->script);
    scope_destroy(scratch);
}
