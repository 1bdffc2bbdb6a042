// People's smooth paths and headings, a frame at a time, in Sinew's axes.
#pragma once

#include "base/vec.h"
#include "tools/crowd/sightings.h"
#include "tools/film/film.h"

// Someone is first run up to speed unseen, since bodies start at rest.
typedef enum { STAGE_UNSEEN, STAGE_SEEN, STAGE_LAST } TrackStage;

typedef struct {
    long long frame; // from the file's first sighting; negative in the first run-ups
    int person;
    Vec3 at; // from the origin
    double heading;
    TrackStage stage;
} Placing;

typedef struct {
    Sightings *sightings;
    Vec3 origin;                    // near the people, so that single precision suffices
    long long last_frame, placings; // the second counts those that are seen
    int appearances, breaks;        // the second at gaps and jumps
    sqlite3_stmt *insert, *rows;
} Tracks;

// Of the first `until` seconds.
Tracks *tracks_create(Sightings *sightings, double until);
// In order of frames. False at the end.
bool tracks_next(Tracks *tracks, Placing *placing);

// The file's x stays, its z is up, and so its y is to the left.
static inline Vec3 from_ground(double x, double y, double z) {
    return vec3(x, z, -y);
}
