#include "tools/film/film.h"

enum { MOST_FLOATS = 7000000, MOST_STRIDE = 4, MOST_TAKES = 2000, MOST_FRAMES = 1000000 };

Film *film_create(Scope *scope, const Puppet *puppets, int puppet_count, const char *title, double start,
                  double period, double floats) {
    Film *film = NEW(scope, Film, 1);
    *film = (Film){
        .scope = scope,
        .title = title,
        .story = story_create(scope),
        .puppets = puppets,
        .puppet_count = puppet_count,
        .slope = NAN,
        .room = MOST_FLOATS,
        .start = start,
        .page = file_read(scope, path_bundled(scope, "viewer/page.html"), MEGABYTES(1), NOWHERE).data,
        .script = file_read(scope, path_bundled(scope, "viewer/viewer.js"), MEGABYTES(16), NOWHERE).data};
    film->stride = (int)clamp(ceil(1.02 * floats / MOST_FLOATS), 1, MOST_STRIDE);
    film->period = period * film->stride;
    return film;
}

bool film_wants(Film *film, long long frame, long floats) {
    if (film->cut || frame % film->stride)
        return false;
    film->cut =
        film->frame_count && (floats > film->room || film->take_count >= MOST_TAKES || frame >= MOST_FRAMES);
    film->frame_count = film->cut ? film->frame_count : (int)(frame / film->stride) + 1;
    return !film->cut;
}

float *film_add(Film *film, int *take, int puppet, const char *name) {
    if (*take < 0) {
        *take = film->take_count;
        *APPEND(film->scope, film->takes, film->take_count) =
            (Take){name, puppet, film->frame_count - 1, .scale = 1};
    }
    Take *own = &film->takes[*take];
    int width = puppet_width(&film->puppets[puppet]);
    own->frames = scope_grow(film->scope, own->frames, own->count, sizeof(float) * (size_t)width);
    film->room -= width;
    return &own->frames[own->count++ * width];
}

cJSON *film_finish(Film *film, Results *results, cJSON *summary, const char *table) {
    double filmed = (film->frame_count - 1) * film->period;
    cJSON *shown = cJSON_AddObjectToObject(summary, "scene");
    json_add_figure(shown, "seconds", filmed);
    json_add_figure(shown, "frames_a_second", 1 / film->period);
    if (film->cut) {
        note(film->scope, NOWHERE, "the page and the glTF have room for only the first %.1f s; %s has all",
             filmed, table);
        story_add_caveat(film->story,
                         scope_format(film->scope, "The page has room for only the first %.1f s.", filmed));
    }
    film_write_page(film, results_add(results, "index.html")->stream);
    film_write_gltf(film, results_add(results, "scene.glb")->stream);
    return shown;
}

void film_add_wall(Film *film, const Vec3 ends[2]) {
    film->walls = scope_grow(film->scope, film->walls, film->wall_count, 4 * sizeof(float));
    for (int i = 0; i < 4; i++)
        film->walls[4 * film->wall_count + i] = (float)vec_at(ends[i / 2], i % 2 * 2);
    film->wall_count++;
}
