// tools/viewer/crowd_film.js reads what is written here.
#include "tools/crowd/film.h"
#include "tools/scene/page.h"

// Places are kept to half a millimetre, from the first part's; all else is from -1 to 1, or in tens of
// metres.
static const double PLACE_UNIT = 0.0005, LONGEST_SIGHT = 10;

static int16_t packed(double value) {
    return (int16_t)lround(clamp(value, -INT16_MAX, INT16_MAX));
}

static void pack_frame(const Film *film, const float *frame, int16_t *out) {
    int sight = PART_FLOATS * film->puppet.part_count;
    for (int i = 0; i < film->width; i++) {
        int k = i % PART_FLOATS;
        bool is_place = i < sight + SIGHT_FLOATS && k < 3;
        out[i] =
            packed(is_place ? (frame[i] - frame[k]) / PLACE_UNIT
                            : frame[i] * INT16_MAX / (i == sight + SIGHT_FLOATS - 1 ? LONGEST_SIGHT : 1));
    }
}

static void write_takes(Scope *scope, FILE *out, const Film *film, cJSON *json) {
    size_t total = 0, at = 0;
    for (int t = 0; t < film->take_count; t++)
        total += (size_t)film->takes[t].count;
    float *anchors = NEW(scope, float, 3 * total);
    int16_t *frames = NEW(scope, int16_t, total * (size_t)film->width);
    for (const Take *take = film->takes; take && take < film->takes + film->take_count; take++) {
        cJSON *item = json_append(json);
        cJSON_AddStringToObject(item, "name", take->name);
        cJSON_AddNumberToObject(item, "first", take->first);
        cJSON_AddNumberToObject(item, "count", take->count);
        cJSON_AddNumberToObject(item, "row", (double)at);
        for (int f = 0; f < take->count; f++, at++) {
            for (size_t k = 0; k < 3; k++)
                anchors[3 * at + k] = take->frames[(size_t)(f * film->width) + k];
            pack_frame(film, &take->frames[f * film->width], &frames[at * (size_t)film->width]);
        }
    }
    page_write_array(out, "anchors", anchors, 3 * total * sizeof *anchors);
    page_write_array(out, "frames", frames, total * (size_t)film->width * sizeof *frames);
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

void film_write_page(const Film *film, FILE *out) {
    Scope *scratch = scope_child(film->scope);
    fputs(film->page, out);
    cJSON *json = json_object(scratch), *parts = cJSON_AddArrayToObject(json, "parts"),
          *muscles = cJSON_AddArrayToObject(json, "muscles");
    cJSON_AddStringToObject(json, "title", film->title);
    cJSON_AddStringToObject(json, "about", film->about);
    cJSON_AddNumberToObject(json, "start", film->start);
    cJSON_AddNumberToObject(json, "period", film->period);
    cJSON_AddNumberToObject(json, "frames", film->frame_count);
    for (int i = 0; i < film->puppet.part_count; i++)
        page_write_mesh(scratch, out, &film->puppet.parts[i].mesh, i, json_append(parts));
    for (int m = 0; m < film->puppet.muscle_count; m++)
        add_muscle(muscles, &film->puppet.body->muscles[m]);
    write_takes(scratch, out, film, cJSON_AddArrayToObject(json, "takes"));
    page_write_description(scratch, out, json);
    fprintf(out, "<script>\n%s</script>\n", film->script);
    scope_destroy(scratch);
}
