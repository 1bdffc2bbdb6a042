// What the page and the glTF show of several agents. A long run is thinned and then cut, so that both stay of
// a usable size.
#pragma once

#include "base/file.h"
#include "body/skeleton/humanoid.h"
#include "tools/film/puppet.h"
#include "tools/scene/face_track.h"
#include "tools/scene/story.h"

#define GROUP_FRAME 0.04 // s from one of a run's frames to the next

// One person's or thing's unbroken time on the film.
typedef struct {
    const char *name;
    int puppet;
    int first, count;    // frames
    float *frames;       // [count][the puppet's width]
    double scale;        // of its puppet
    const Model *model;  // NULL for a thing
    HumanoidPose *poses; // [count], if the film keeps them
} Take;

typedef struct {
    Scope *scope;
    const char *title, *page, *script;
    cJSON *story;
    const Puppet *puppets; // [puppet_count]
    int puppet_count;
    double slope;     // rad, of the ground; NAN for none
    double floor;     // m, the height of the lowest ground
    const Vec3 *tank; // m, the half sizes of the water, which are 0 if it is open; NULL on land
    float *walls;     // [wall_count][4]: the x and z of each end
    int wall_count;
    double start, period; // s
    int stride;           // of the run's frames
    long room;            // floats that still fit
    int frame_count;
    bool cut;
    bool keeps_poses;
    Take *takes;
    int take_count;
    FaceTrack **faces; // [face_count], each named as its take
    int face_count;
} Film;

// `floats` is how many the whole run would need.
Film *film_create(Scope *scope, const Puppet *puppets, int puppet_count, const char *title, double start,
                  double period, double floats);
// Whether this frame of the run, with so many floats, goes on the film.
bool film_wants(Film *film, long long frame, long floats);
// Room for a take in that frame. `take` starts as -1.
float *film_add(Film *film, int *take, int puppet, const char *name);
void film_add_wall(Film *film, const Vec3 ends[2]);

// Adds the page and the glTF to the results, and to the summary how much they hold, which it returns. `table`
// has the whole run.
cJSON *film_finish(Film *film, Results *results, cJSON *summary, const char *table);
void film_write_page(const Film *film, FILE *out);
void film_write_gltf(const Film *film, FILE *out);
