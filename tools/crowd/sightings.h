// Where people were seen, as a file gives it: on a ground with z up, in any order. Rows wait in a temporary
// database, so a long file takes disk but not memory.
#pragma once

#include "base/names.h"
#include "tools/table/lines.h"

#include <sqlite3.h>

enum { MOST_PEOPLE = 2000000 };

// What the user says of the file. Zero is not said.
typedef struct {
    double unit; // m
    double fps;
    const char *columns; // their names in order, such as "frame,id,x,y"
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
} Sightings;

// Jülich or JuPedSim text, CSV, Vadere, Viswalk, JuPedSim's SQLite or SUMO's floating car data, by the
// content.
Sightings *sightings_read(Scope *scope, const char *path, Hints hints);

// For the readers. `time` is in seconds, and the place in the file's unit.
void sightings_add(Sightings *sightings, const char *person, double time, double x, double y, Place place);
// Sets the unit, and returns the frame rate. `stated` is what the file says. Fails, naming the options, if
// either is needed but unknown.
double sightings_settle(Sightings *sightings, Hints stated, bool by_frames, Place place);
void read_text(Sightings *sightings, Lines *lines);
void read_jupedsim(Sightings *sightings);
void read_sumo(Sightings *sightings, FILE *file);

// A statement that lasts as long as the scope.
sqlite3_stmt *sightings_prepare(const Sightings *sightings, const char *sql);
// Whether it gave a row. One that gives none is reset.
bool sightings_step(const Sightings *sightings, sqlite3_stmt *statement);
