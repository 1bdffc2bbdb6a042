#include "tools/crowd/sightings.h"

#include "base/file.h"
#include "base/text.h"
#include "tools/table/cells.h"

#include <math.h>
#include <string.h>

enum { LARGEST_FILE_MB = 65536 };
static const double FARTHEST = 1e10, LATEST = 1e11;

static void close_database(void *database) {
    sqlite3_close_v2(database);
}

static void finalise(void *statement) {
    sqlite3_finalize(statement);
}

static _Noreturn void cannot_sort(const Sightings *sightings) {
    fail_run(sightings->scope, IN_FILE(sightings->path),
             "cannot sort its rows: %s; free some space, or set TMPDIR to another place",
             sqlite3_errmsg(sightings->database));
}

sqlite3_stmt *sightings_prepare(const Sightings *sightings, const char *sql) {
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(sightings->database, sql, -1, &statement, NULL) != SQLITE_OK)
        cannot_sort(sightings);
    scope_defer(sightings->scope, finalise, statement);
    return statement;
}

bool sightings_step(const Sightings *sightings, sqlite3_stmt *statement) {
    int result = sqlite3_step(statement);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        cannot_sort(sightings);
    if (result == SQLITE_DONE)
        sqlite3_reset(statement);
    return result == SQLITE_ROW;
}

int sightings_add(Sightings *sightings, const char *person, double time, Vec3 at, Place place) {
    Scope *scope = sightings->scope;
    if (!(fabs(at.x) < FARTHEST && fabs(at.y) < FARTHEST && fabs(time) < LATEST) || fabs(at.z) >= FARTHEST)
        fail(scope, place,
             "the place or the time is not a number, or is impossibly large; mend or remove this row");
    int index = names_exact(&sightings->people, person);
    if (index < 0 && sightings->people.count == MOST_PEOPLE)
        fail(scope, place, "there are more than %d people; split the file", MOST_PEOPLE);
    if (index < 0) {
        int count = sightings->people.count;
        *APPEND(scope, sightings->heights, count) = 0;
        index =
            names_add(scope, &sightings->people, scope_text(scope, person, strlen(person)), "person", place);
    }
    if (!sightings->count++)
        memcpy(sightings->start, (double[]){at.x, at.y}, sizeof sightings->start);
    sightings->first = fmin(sightings->first, time);
    sightings->last = fmax(sightings->last, time);
    sqlite3_bind_int(sightings->insert, 1, index);
    sqlite3_bind_double(sightings->insert, 2, time);
    for (int i = 0; i < 3; i++)
        sqlite3_bind_double(sightings->insert, 3 + i, vec_at(at, i)); // NAN becomes NULL
    sightings_step(sightings, sightings->insert);
    return index;
}

void sightings_leave_out(Sightings *sightings, Place place) {
    sightings->first_left_out = sightings->left_out++ ? sightings->first_left_out : place;
}

void sightings_take_walls(Sightings *sightings, const char *wkt) {
    if (!sightings->wkt)
        sightings->wkt = scope_text(sightings->scope, wkt, strlen(wkt));
    else if (strcmp(wkt, sightings->wkt) != 0)
        note(sightings->scope, IN_FILE(sightings->path),
             "the geometry changes in this run; the walls stay as they start");
}

double sightings_settle(Sightings *sightings, Hints stated, bool by_frames, Place place) {
    Hints given = sightings->hints;
    if (given.unit > 0 && stated.unit > 0 && given.unit != stated.unit)
        note(sightings->scope, place, "warning: the file states another unit; --unit is used");
    if (given.fps > 0 && (!by_frames || (stated.fps > 0 && given.fps != stated.fps)))
        note(sightings->scope, place,
             by_frames ? "warning: the file states another frame rate; --fps is used"
                       : "the file has times, so --fps is not used");
    sightings->unit = given.unit > 0 ? given.unit : stated.unit;
    sightings->z = given.z ? given.z : stated.z;
    double fps = given.fps > 0 ? given.fps : stated.fps;
    bool no_unit = by_frames && !(sightings->unit > 0), no_rate = by_frames && !(fps > 0);
    if (no_unit || no_rate)
        fail(sightings->scope, place, "the file does not state its %s; add %s",
             no_unit && no_rate ? "unit or its frame rate"
             : no_unit          ? "unit"
                                : "frame rate",
             no_unit && no_rate ? "--unit m or --unit cm, and --fps N"
             : no_unit          ? "--unit m or --unit cm"
                                : "--fps N");
    return by_frames ? fps : 1;
}

static void read_by_content(Sightings *sightings, Lines *lines) {
    char start[64];
    snprintf(start, sizeof start, "%s", lines->text);
    line_make_plain(start);
    char first = start[strspn(start, " \t\r\n")];
    bool database = text_starts(start, "SQLite format 3"), hdf5 = is_hdf5(sightings->path),
         xml = first == '<' || text_ends(sightings->path, ".xml"), json = first == '{';
    if (database && !gzdirect(lines->file))
        fail(sightings->scope, IN_FILE(sightings->path),
             "a database cannot be read while it is gzipped; unpack it");
    if (sightings->hints.columns && (database || hdf5 || xml || json))
        note(sightings->scope, IN_FILE(sightings->path),
             "the file is no table of text, so --columns is not used");
    lines_rewind(lines);
    if (database)
        read_jupedsim(sightings);
    else if (hdf5)
        read_hdf5(sightings);
    else if (xml)
        read_sumo(sightings, lines);
    else if (json)
        read_pathfinder(sightings, lines);
    else
        read_text(sightings, lines);
}

Sightings *sightings_read(Scope *scope, const char *path, Hints hints) {
    Sightings *sightings = NEW(scope, Sightings, 1);
    *sightings =
        (Sightings){.scope = scope, .path = path, .hints = hints, .first = INFINITY, .last = -INFINITY};
    Scope *scratch = scope_child(scope);
    Lines *lines = lines_open(scratch, path, MEGABYTES(LARGEST_FILE_MB), NOWHERE);
    sqlite3_open("", &sightings->database);
    scope_defer(scope, close_database, sightings->database);
    if (sqlite3_exec(sightings->database,
                     "PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE seen(person, time, x, y, z);"
                     "CREATE TABLE placed(frame, person, x, y, z, heading, stage);"
                     "CREATE TABLE profiles(person, frame, points, PRIMARY KEY(person, frame))",
                     NULL, NULL, NULL) != SQLITE_OK)
        cannot_sort(sightings);
    sightings->insert = sightings_prepare(sightings, "INSERT INTO seen VALUES(?, ?, ?, ?, ?)");
    read_by_content(sightings, lines);
    scope_destroy(scratch);
    if (sightings->left_out)
        note(scope, sightings->first_left_out,
             "rows that have no place, or are sums, are left out: %ld, from this one on",
             sightings->left_out);
    if (!sightings->count)
        fail(scope, IN_FILE(path),
             "there are no people in this file; it should have rows such as 'id frame x y', or SUMO's "
             "<person> elements");
    if (sightings->count > 1 && sightings->count == sightings->people.count)
        note(scope, IN_FILE(path),
             "warning: nobody is seen twice; check which column is the id, or add --columns");
    return sightings;
}
