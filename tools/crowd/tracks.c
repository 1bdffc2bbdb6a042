#include "tools/crowd/tracks.h"

#include "base/rigid.h"

#include <stdlib.h>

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

// The pace of the faster people tells metres from centimetres.
static void check_unit(Sightings *sightings) {
    sqlite3_stmt *fastest = sightings_prepare(
        sightings,
        "SELECT pace FROM (SELECT (max(x) - min(x) + max(y) - min(y)) / (max(time) - min(time)) AS pace, "
        "percent_rank() OVER (ORDER BY (max(x) - min(x) + max(y) - min(y)) / (max(time) - min(time))) AS "
        "rank FROM seen GROUP BY person, cast(time / 10 AS INTEGER) "
        "HAVING max(time) > min(time)) WHERE rank <= 0.75 ORDER BY rank DESC LIMIT 1");
    double pace = sightings_step(sightings, fastest) ? sqlite3_column_double(fastest, 0) : 0;
    sqlite3_reset(fastest);
    Place place = IN_FILE(sightings->path);
    if (sightings->unit == 0 && !(pace > 0.05 && pace < 4))
        fail(sightings->scope, place,
             "the file does not state its unit, and people move %.3g of them a second; add --unit m or "
             "--unit cm",
             pace);
    if (sightings->unit == 0)
        note(sightings->scope, place,
             "the file does not state its unit; its walking speeds are those of metres");
    sightings->unit = sightings->unit > 0 ? sightings->unit : 1;
    if (pace * sightings->unit > 2 * FASTEST)
        fail(sightings->scope, place, "people would move at %.3g m/s; check --unit and --fps",
             pace * sightings->unit);
    if (pace > 0 && pace * sightings->unit < 0.03)
        note(sightings->scope, place, "warning: people move at only %.2g m/s; check --unit and --fps",
             pace * sightings->unit);
}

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
    for (int i = 1; i < count && vec_length(way) < STAYED; i++)
        way = vec_sub(path[i], path[0]);
    return atan2(-way.z, way.x);
}

static void place(const Track *track, long long frame, Vec3 at, double heading, TrackStage stage) {
    sqlite3_stmt *insert = track->tracks->insert;
    sqlite3_bind_int64(insert, 1, frame);
    sqlite3_bind_int(insert, 2, track->person);
    sqlite3_bind_double(insert, 3, at.x);
    sqlite3_bind_double(insert, 4, at.z);
    sqlite3_bind_double(insert, 5, heading);
    sqlite3_bind_int(insert, 6, (int)stage);
    sightings_step(track->tracks->sightings, insert);
    track->tracks->placings += stage != STAGE_UNSEEN;
    track->tracks->last_frame = frame > track->tracks->last_frame ? frame : track->tracks->last_frame;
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
    for (int i = (int)fmax(-RUN_UP, (double)(free_from - first)); i < 0; i++)
        place(track, first + i, vec_step(*path, velocity_on(path, frames, 0), i * GROUP_FRAME), heading,
              STAGE_UNSEEN);
    for (int i = 0; i < shown; i++) {
        Vec3 velocity = velocity_on(path, frames, i);
        double most =
            TURN_RATE * GROUP_FRAME * ease((vec_length(velocity) - SHUFFLING) / (WALKING - SHUFFLING));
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

Tracks *tracks_create(Sightings *sightings, double until) {
    Scope *scope = sightings->scope;
    check_unit(sightings);
    until = fmin(until, sightings->last - sightings->first + GROUP_FRAME);
    if (until > LONGEST_DAY)
        fail(scope, IN_FILE(sightings->path),
             "its times span %.3g s, and a run lasts at most %g; check them, or add --until",
             sightings->last - sightings->first, LONGEST_DAY);
    Tracks *tracks = NEW(scope, Tracks, 1);
    Vec3 start = vec_scale(from_ground(sightings->start[0], sightings->start[1], 0), sightings->unit);
    *tracks = (Tracks){.sightings = sightings,
                       .origin = vec_length(start) > FAR_FROM_ORIGIN ? vec3(round(start.x), 0, round(start.z))
                                                                     : vec3(0, 0, 0),
                       .insert = sightings_prepare(sightings, "INSERT INTO placed VALUES(?, ?, ?, ?, ?, ?)")};
    sqlite3_stmt *rows = sightings_prepare(
        sightings, "SELECT person, time, x, y FROM seen WHERE time <= ? ORDER BY person, time, rowid");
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
        double time = more ? sqlite3_column_double(rows, 1) - sightings->first : 0;
        if (more && (!track.count || time > track.fixes[track.count - 1].time + 1e-6))
            *APPEND(track.scope, track.fixes, track.count) =
                (Fix){time, vec_sub(vec_scale(from_ground(sqlite3_column_double(rows, 2),
                                                          sqlite3_column_double(rows, 3), 0),
                                              sightings->unit),
                                    tracks->origin)};
    }
    tracks->rows = sightings_prepare(
        sightings, "SELECT frame, person, x, z, heading, stage FROM placed ORDER BY frame, person");
    return tracks;
}

bool tracks_next(Tracks *tracks, Placing *placing) {
    sqlite3_stmt *rows = tracks->rows;
    if (!sightings_step(tracks->sightings, rows))
        return false;
    *placing = (Placing){sqlite3_column_int64(rows, 0),
                         sqlite3_column_int(rows, 1),
                         {sqlite3_column_double(rows, 2), 0, sqlite3_column_double(rows, 3)},
                         sqlite3_column_double(rows, 4),
                         (TrackStage)sqlite3_column_int(rows, 5)};
    return true;
}
