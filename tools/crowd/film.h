// What the page and the glTF show of a crowd. A long run is thinned and then cut, so that both stay of a
// usable size.
#pragma once

#include "base/file.h"
#include "tools/crowd/puppet.h"

enum { PART_FLOATS = 7, SIGHT_FLOATS = 7 };

// One person's unbroken time on the film. A frame has each part's place and turn; then the eyes' place, their
// direction and how far they look; then each muscle's activation.
typedef struct {
    const char *name;
    int first, count; // frames
    float *frames;
} Take;

typedef struct {
    Scope *scope;
    const char *title, *about, *page, *script;
    Puppet puppet;
    double start, period; // seconds
    int stride;           // of the run's frames
    int width;            // floats a frame
    long room;            // frames of people that still fit
    int frame_count;
    bool cut;
    Take *takes;
    int take_count;
} Film;

// `placings` is how many frames of people the run will have.
Film *film_create(Scope *scope, const Model *model, const char *title, double start, double period,
                  long long placings);
// Whether this frame of the run, with so many people, goes on the film.
bool film_wants(Film *film, long long frame, int people);
// Room for the person in that frame. `take` starts as -1.
float *film_add(Film *film, int *take, const char *name);

void film_write_page(const Film *film, FILE *out);
void film_write_gltf(const Film *film, FILE *out);
