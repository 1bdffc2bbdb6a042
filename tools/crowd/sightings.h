// Where people were seen, as a file gives it: on a ground with z up, in any order. Rows wait in a temporary
// database, so a long file takes disk but not memory.
#pragma once

#include "base/names.h"
#include "tools/crowd/walls.h"
#include "tools/table/lines.h"

#include <sqlite3.h>

enum { MOST_PEOPLE = 2000000, MOST_ROWS = 2000000000 };

// Trackers give the height of the head as z, and simulators that of the ground.
typedef enum { Z_UNSAID, Z_GROUND, Z_HEIGHT, Z_IGNORED } ZMeaning;

// What the user says of the file. Zero is not said.
typedef struct {
    double unit; // m
    double fps;
    const char *columns; // their names in order, such as "frame,id,x,y"
    ZMeaning z;
} Hints;

typedef struct {
    Scope *scope;
    const char *path;
    Hints hints;
    sqlite3 *database;
    sqlite3_stmt *insert;
    Names people;
    double unit;        // 0 where the walking speeds must settle it
    double first, last; // times
    double start[2];    // the first place
    long long count;
    ZMeaning z;      // as the user or the format says
    double *heights; // [people.count]: m, where a column gives them; else 0
    const char *wkt; // the walls, or NULL
    long left_out;   // rows
    Place first_left_out;
} Sightings;

// Any format that docs/crowds.md lists, by the content.
Sightings *sightings_read(Scope *scope, const char *path, Hints hints);

// For the readers. `time` is in seconds, and the place in the file's axes and unit; its z may be NAN. Returns
// the person's index.
int sightings_add(Sightings *sightings, const char *person, double time, Vec3 at, Place place);
// Counts a row that has no place.
void sightings_leave_out(Sightings *sightings, Place place);
// Keeps the first geometry that it is given, as well-known text.
void sightings_take_walls(Sightings *sightings, const char *wkt);
// Sets the unit, and returns the frame rate. `stated` is what the file says. Fails, naming the options, if
// either is needed but unknown.
double sightings_settle(Sightings *sightings, Hints stated, bool by_frames, Place place);
void read_text(Sightings *sightings, Lines *lines);
void read_jupedsim(Sightings *sightings);
void read_sumo(Sightings *sightings, Lines *lines);
void read_pathfinder(Sightings *sightings, Lines *lines);
bool is_hdf5(const char *path);
void read_hdf5(Sightings *sightings);

// A statement that lasts as long as the scope.
sqlite3_stmt *sightings_prepare(const Sightings *sightings, const char *sql);
// Whether it gave a row. One that gives none is reset.
bool sightings_step(const Sightings *sightings, sqlite3_stmt *statement);

// The file's x stays, its z is up, and so its y is to the left.
static inline Vec3 from_ground(double x, double y, double z) {
    return vec3(x, z, -y);
}
