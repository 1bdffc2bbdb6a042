// People in a world, driven through the public API alone, and the run's folder that records them.
#pragma once

#include "tools/crowd/film.h"
#include "tools/output/json.h"

#include <sinew/sinew.h>

// By sinew_detail.
extern const char *const DETAIL_NAMES[];

typedef struct {
    const char *title, *body, *nets, *folder; // the third may be NULL
    sinew_detail detail;
    uint64_t seed;
    int threads;
    int people;
    long long placings; // how many frames of people will be recorded
    double start;       // the time of frame 0
    Vec3 origin;        // of the world, in the tables
} CrowdSettings;

typedef struct {
    const char *name;
    sinew_agent agent; // 0 while away
    int take;
    bool seen, diverged;
    Vec3 eyes, gaze, facing; // when last recorded; the third is the head's forward axis
} Pedestrian;

typedef struct {
    Scope *scope;
    CrowdSettings settings;
    sinew_model *model;
    sinew_world *world;
    Pedestrian *people;
    Film *film;
    Results *results;
    Output *table;
    float *bones;
    double *levels;
    long long last_frame, events[SINEW_EVENT_NOD + 1];
    double seconds_spent; // in the world's steps
    double started;       // by the wall clock: when the command began, or else when the crowd was made
} Crowd;

Crowd *crowd_create(Scope *scope, CrowdSettings settings);
// Fails with the library's own message.
void crowd_check(const Crowd *crowd, sinew_status status);
void crowd_enter(Crowd *crowd, int person, const char *name, sinew_root root);
void crowd_leave(Crowd *crowd, int person);
void crowd_step(Crowd *crowd, double seconds);
void crowd_record(Crowd *crowd, long long frame, const int *people, int count);
// The keys that every crowd's summary has.
cJSON *crowd_summary(const Crowd *crowd);
// Writes the folder, and says what is in it. Fails after that if anyone diverged.
void crowd_finish(Crowd *crowd, cJSON *summary);
