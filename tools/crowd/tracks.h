// People's smooth paths and headings, a frame at a time, in Sinew's axes.
#pragma once

#include "tools/crowd/profile.h"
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
    double lowest;                  // m, of the ground
    sqlite3_stmt *insert, *rows, *put_profile, *get_profile;
} Tracks;

// Of the first `until` seconds.
Tracks *tracks_create(Sightings *sightings, double until);
// In order of frames. False at the end.
bool tracks_next(Tracks *tracks, Placing *placing);
// Of the appearance that starts with this placing. It lasts as long as the scope.
Profile tracks_profile(const Tracks *tracks, Scope *scope, const Placing *first);
