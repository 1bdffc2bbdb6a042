// What a run with several agents records beside its tables.
#pragma once

#include "tools/film/group.h"
#include "tools/run/run.h"

typedef struct {
    const Run *run;
    GroupRecord *group;
    int *thing_takes; // [prop_count]
    long floats;      // in a frame that has everything
    // Frames of listeners: all of them, those with their eyes on the speaker, and those facing the speaker.
    double listened, attended, faced;
} RunFilm;

RunFilm *run_film_open(const Run *run, Results *results, bool keeps_poses);
void run_film_add_row(RunFilm *film);
void run_film_finish(RunFilm *film, cJSON *summary);
