#include "tools/crowd/tracks.h"

#include "base/rigid.h"
#include "tools/crowd/meanings.h"

#include <stdlib.h>
#include <string.h>

enum { RUN_UP = 20 }; // frames
enum { REACH = 24 };  // frames of the smoothing, each way
// This takes out a tracked head's sway, and the zigzag of footsteps.
static const double SMOOTHING = 0.35; // seconds
// A track breaks at a jump, and at a gap that is long for it unless the person has stayed put.
static const double FASTEST = 8, LONGEST_HOP = 1, LONGEST_GAP = 2, USUAL_GAPS = 3, STAYED = 0.5,
                    LONGEST_STAY = 600;
// Someone turns to their way at up to this rate, and not at all while they shuffle.
static const double TURN_RATE = 3, SHUFFLING = 0.15, WALKING = 0.6;
static const double FAR_FROM_ORIGIN = 1000, LONGEST_DAY = 1e6;

typedef struct {
    double time;
    Vec3 at;
} Fix;

typedef struct {
    Tracks *tracks;
    Scope *scope;
    int person, count;
    Fix *fixes;
    double end; // the last time that is wanted
} Track;

// Past its ends, a path goes on as its own reflection through them.
static Vec3 extended(const Vec3 *path, int count, int i) {
    int end = i < 0 ? 0 : count - 1, mirror = min_int(max_int(2 * end - i, 0), count - 1);
    return i >= 0 && i < count ? path[i] : vec_sub(vec_scale(path[end], 2), path[mirror]);
}

static void smooth(const Vec3 *path, int count, Vec3 *smoothed) {
    double weights[2 * REACH + 1], sum = 0;
    for (int k = 0; k < COUNT(weights); k++)
        sum += weights[k] = exp(-square((k - REACH) * GROUP_FRAME / SMOOTHING) / 2);
    for (int i = 0; i < count; i++)
        for (int k = 0; k < COUNT(weights); k++)
            smoothed[i] = vec_step(smoothed[i], extended(path, count, i + k - REACH), weights[k] / sum);
}

static Vec3 velocity_on(const Vec3 *path, int count, int i) {
    return vec_scale(vec_sub(extended(path, count, i + 1), extended(path, count, i - 1)), 0.5 / GROUP_FRAME);
}

// Someone who stands at first faces the way in which they will leave.
static double first_heading(const Vec3 *path, int count) {
    Vec3 way = {0};
    for (int i = 1; i < count && hypot(way.x, way.z) < STAYED; i++)
        way = vec_sub(path[i], path[0]);
    return atan2(-way.z, way.x);
}

static void place(const Track *track, long long frame, Vec3 at, double heading, TrackStage stage) {
    sqlite3_stmt *insert = track->tracks->insert;
    sqlite3_bind_int64(insert, 1, frame);
    sqlite3_bind_int(insert, 2, track->person);
    for (int i = 0; i < 3; i++)
        sqlite3_bind_double(insert, 3 + i, vec_at(at, i));
    sqlite3_bind_double(insert, 6, heading);
    sqlite3_bind_int(insert, 7, (int)stage);
    sightings_step(track->tracks->sightings, insert);
    track->tracks->placings += stage != STAGE_UNSEEN;
    track->tracks->last_frame = frame > track->tracks->last_frame ? frame : track->tracks->last_frame;
}

// `enters` is the frame at which the run-up starts.
static void keep_profile(const Track *track, const Vec3 *raw, int count, long long first, long long enters) {
    sqlite3_stmt *put = track->tracks->put_profile;
    ProfilePoint *points = NEW(track->scope, ProfilePoint, count);
    for (int i = 0; i < count; i++)
        track->tracks->lowest = fmin(track->tracks->lowest, raw[i].y);
    if (!(count = profile_from_path(raw, count, (double)first, points)))
        return;
    sqlite3_bind_int(put, 1, track->person);
    sqlite3_bind_int64(put, 2, enters);
    sqlite3_bind_blob64(put, 3, points, sizeof *points * (size_t)count, SQLITE_STATIC);
    sightings_step(track->tracks->sightings, put);
}

// Returns the frame after the last. The run-up starts no earlier than `free_from`.
static long long place_stretch(const Track *track, const Fix *fixes, int count, long long free_from) {
    long long first = llround(fixes->time / GROUP_FRAME),
              wanted = (long long)floor(track->end / GROUP_FRAME + 1e-6);
    first = first < free_from ? free_from : first;
    int frames = (int)(llround(fixes[count - 1].time / GROUP_FRAME) - first + 1),
        shown = (int)fmin(frames, (double)(wanted - first + 1));
    if (shown <= 0)
        return free_from;
    Vec3 *raw = NEW(track->scope, Vec3, frames), *path = NEW(track->scope, Vec3, frames);
    for (int i = 0, next = 0; i < frames; i++) {
        double time = (double)(first + i) * GROUP_FRAME;
        while (next < count - 1 && fixes[next].time < time)
            next++;
        const Fix *before = &fixes[max_int(next - 1, 0)], *after = &fixes[next];
        raw[i] =
            vec_lerp(before->at, after->at,
                     after > before ? clamp((time - before->time) / (after->time - before->time), 0, 1) : 0);
    }
    smooth(raw, frames, path);
    double heading = first_heading(path, frames);
    int run_up = (int)fmin(RUN_UP, (double)(first - free_from));
    keep_profile(track, raw, frames, first, first - run_up);
    for (int i = -run_up; i < 0; i++)
        place(track, first + i, vec_step(*path, velocity_on(path, frames, 0), i * GROUP_FRAME), heading,
              STAGE_UNSEEN);
    for (int i = 0; i < shown; i++) {
        Vec3 velocity = velocity_on(path, frames, i);
        double most = TURN_RATE * GROUP_FRAME *
                      ease((hypot(velocity.x, velocity.z) - SHUFFLING) / (WALKING - SHUFFLING));
        heading += clamp(angle_near(atan2(-velocity.z, velocity.x) - heading, 0), -most, most);
        place(track, first + i, path[i], heading, i + 1 < shown ? STAGE_SEEN : STAGE_LAST);
    }
    track->tracks->appearances++;
    return first + shown;
}

static bool jumps(const Fix *from, const Fix *to) {
    return vec_distance(from->at, to->at) > fmax(LONGEST_HOP, FASTEST * (to->time - from->time));
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A lone stray fix is a tracker's slip, and is dropped.
static void place_track(Track *track) {
    Fix *fixes = track->fixes;
    int count = 0;
    for (int i = 0; i < track->count; i++)
        if (!(count && i + 1 < track->count && jumps(&fixes[count - 1], &fixes[i]) &&
              !jumps(&fixes[count - 1], &fixes[i + 1])))
            fixes[count++] = fixes[i];
    double *gaps = NEW(track->scope, double, count + 1);
    for (int i = 1; i < count; i++)
        gaps[i] = fixes[i].time - fixes[i - 1].time;
    qsort(gaps, (size_t)count, sizeof *gaps, compare);
    double longest = fmax(LONGEST_GAP, USUAL_GAPS * gaps[count / 2]);
    long long free_from = -RUN_UP;
    for (int first = 0, i = 1; i <= count; i++) {
        double gap = i < count ? fixes[i].time - fixes[i - 1].time : INFINITY;
        if (gap < LONGEST_STAY && !jumps(&fixes[i - 1], &fixes[i]) &&
            (gap <= longest || vec_distance(fixes[i - 1].at, fixes[i].at) < STAYED))
            continue;
        free_from = place_stretch(track, fixes + first, i - first, free_from);
        track->tracks->breaks += i < count && fixes[i].time <= track->end;
        first = i;
    }
}

// A row that has no z keeps the last.
static void add_fix(Track *track, sqlite3_stmt *row) {
    const Sightings *sightings = track->tracks->sightings;
    const Fix *last = track->count ? &track->fixes[track->count - 1] : NULL;
    Vec3 at = from_ground(sqlite3_column_double(row, 2), sqlite3_column_double(row, 3),
                          sightings->z == Z_GROUND ? sqlite3_column_double(row, 4) : 0);
    Fix fix = {sqlite3_column_double(row, 1) - sightings->first,
               vec_sub(vec_scale(at, sightings->unit), track->tracks->origin)};
    if (last && sqlite3_column_type(row, 4) == SQLITE_NULL)
        fix.at.y = last->at.y;
    if (!last || fix.time > last->time + 1e-6)
        *APPEND(track->scope, track->fixes, track->count) = fix;
}

Tracks *tracks_create(Sightings *sightings, double until) {
    Scope *scope = sightings->scope;
    sightings_interpret(sightings);
    until = fmin(until, sightings->last - sightings->first + GROUP_FRAME);
    if (until > LONGEST_DAY)
        fail(scope, IN_FILE(sightings->path),
             "its times span %.3g s, and a run lasts at most %g; check them, or add --until",
             sightings->last - sightings->first, LONGEST_DAY);
    Tracks *tracks = NEW(scope, Tracks, 1);
    Vec3 start = vec_scale(from_ground(sightings->start[0], sightings->start[1], 0), sightings->unit);
    *tracks = (Tracks){
        .sightings = sightings,
        .origin =
            vec_length(start) > FAR_FROM_ORIGIN ? vec3(round(start.x), 0, round(start.z)) : vec3(0, 0, 0),
        .lowest = INFINITY,
        .insert = sightings_prepare(sightings, "INSERT INTO placed VALUES(?, ?, ?, ?, ?, ?, ?)"),
        .put_profile = sightings_prepare(sightings, "INSERT INTO profiles VALUES(?, ?, ?)"),
        .get_profile =
            sightings_prepare(sightings, "SELECT points FROM profiles WHERE person = ? AND frame = ?")};
    sqlite3_stmt *rows = sightings_prepare(
        sightings, "SELECT person, time, x, y, z FROM seen WHERE time <= ? ORDER BY person, time, rowid");
    sqlite3_bind_double(rows, 1, sightings->first + until + 10 * LONGEST_GAP);
    Track track = {tracks, scope_child(scope), -1, 0, NULL, until};
    for (bool more = true; more;) {
        more = sightings_step(sightings, rows);
        if (!more || sqlite3_column_int(rows, 0) != track.person) {
            place_track(&track);
            scope_destroy(track.scope);
            track =
                (Track){tracks, scope_child(scope), more ? sqlite3_column_int(rows, 0) : -1, 0, NULL, until};
        }
        if (more)
            add_fix(&track, rows);
    }
    tracks->rows = sightings_prepare(
        sightings, "SELECT frame, person, x, y, z, heading, stage FROM placed ORDER BY frame, person");
    return tracks;
}

bool tracks_next(Tracks *tracks, Placing *placing) {
    sqlite3_stmt *rows = tracks->rows;
    if (!sightings_step(tracks->sightings, rows))
        return false;
    *placing = (Placing){
        sqlite3_column_int64(rows, 0),
        sqlite3_column_int(rows, 1),
        {sqlite3_column_double(rows, 2), sqlite3_column_double(rows, 3), sqlite3_column_double(rows, 4)},
        sqlite3_column_double(rows, 5),
        (TrackStage)sqlite3_column_int(rows, 6)};
    return true;
}

Profile tracks_profile(const Tracks *tracks, Scope *scope, const Placing *first) {
    sqlite3_stmt *get = tracks->get_profile;
    sqlite3_bind_int(get, 1, first->person);
    sqlite3_bind_int64(get, 2, first->frame);
    if (!sightings_step(tracks->sightings, get))
        return (Profile){0};
    int count = sqlite3_column_bytes(get, 0) / (int)sizeof(ProfilePoint);
    ProfilePoint *points = NEW(scope, ProfilePoint, count);
    memcpy(points, sqlite3_column_blob(get, 0), sizeof *points * (size_t)count);
    sqlite3_reset(get);
    return (Profile){points, count, 0};
}
