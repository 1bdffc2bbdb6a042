// What a crowd and a scenario with several agents both record: gaze.csv, a film, and the summary's counts.
#pragma once

#include "control/world/world.h"
#include "tools/film/film.h"
#include "tools/output/json.h"

// By sinew_detail.
extern const char *const DETAIL_NAMES[];

typedef struct {
    const char *name;
    Agent *agent; // NULL while away
    int puppet;
    int take; // -1 when it arrives
    bool seen, diverged;
    Vec3 eyes;   // m, when last recorded
    Vec3 gaze;   // the same
    Vec3 facing; // the same: the head's forward axis
} GroupMember;

typedef struct {
    Scope *scope;
    Results *results;
    Output *table;
    Film *film;
    Vec3 origin; // of the world, in the table
    int detail;
    GroupMember *people;
    int person_count;
    long long events[SINEW_EVENT_CARRIED + 1]; // by kind
} GroupRecord;

GroupRecord *group_open(Results *results, Film *film, int person_count, int detail, Vec3 origin);
// Takes the world's events, and counts them.
void group_count_events(GroupRecord *group, World *world);
// Writes a person's row, and their frame of the film if that wants it.
void group_add(GroupRecord *group, GroupMember *person, long long frame, bool filmed);
// Of those who were seen, or of those who diverged.
int group_count(const GroupRecord *group, bool diverged);
// Says what muscles move.
const char *group_approximations(const GroupRecord *group);
// Adds the page and the glTF to the results, and to the summary the keys that every group has.
void group_finish(GroupRecord *group, cJSON *summary, EngineKind engine, double seconds,
                  double seconds_spent);
