// JuPedSim's SQLite. Its versions differ in their other columns, so these are selected by name.
#include "base/text.h"
#include "tools/crowd/sightings.h"

#include <math.h>

typedef struct {
    sqlite3 *database;
    sqlite3_stmt *rate, *rows, *walls;
} Source;

static void release(void *resource) {
    Source *source = resource;
    sqlite3_finalize(source->rate);
    sqlite3_finalize(source->rows);
    sqlite3_finalize(source->walls);
    sqlite3_close(source->database);
}

static double number_in(sqlite3_stmt *statement, int column) {
    int type = sqlite3_column_type(statement, column);
    double value = sqlite3_column_double(statement, column);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT ||
                   (type == SQLITE_TEXT &&
                    text_number((const char *)sqlite3_column_text(statement, column), &value))
               ? value
               : NAN;
}

void read_jupedsim(Sightings *sightings) {
    Place place = IN_FILE(sightings->path);
    Source *source = NEW(sightings->scope, Source, 1);
    scope_defer(sightings->scope, release, source);
    int result = sqlite3_open_v2(sightings->path, &source->database, SQLITE_OPEN_READONLY, NULL);
    if (result != SQLITE_OK ||
        sqlite3_prepare_v2(source->database, "SELECT id, frame, pos_x, pos_y FROM trajectory_data", -1,
                           &source->rows, NULL) != SQLITE_OK)
        fail(sightings->scope, place, "this is not a whole JuPedSim database: %s",
             sqlite3_errmsg(source->database));
    Hints stated = {.unit = 1};
    if (sqlite3_prepare_v2(source->database, "SELECT value FROM metadata WHERE key = 'fps'", -1,
                           &source->rate, NULL) == SQLITE_OK &&
        sqlite3_step(source->rate) == SQLITE_ROW)
        stated.fps = number_in(source->rate, 0);
    double fps = sightings_settle(sightings, stated, true, place);
    while ((result = sqlite3_step(source->rows)) == SQLITE_ROW) {
        const char *person = (const char *)sqlite3_column_text(source->rows, 0);
        sightings_add(sightings, person ? person : "", number_in(source->rows, 1) / fps,
                      vec3(number_in(source->rows, 2), number_in(source->rows, 3), NAN), place);
    }
    sqlite3_prepare_v2(source->database, "SELECT wkt FROM geometry WHERE wkt NOT NULL ORDER BY rowid LIMIT 2",
                       -1, &source->walls, NULL);
    while (source->walls && sqlite3_step(source->walls) == SQLITE_ROW)
        sightings_take_walls(sightings, (const char *)sqlite3_column_text(source->walls, 0));
    if (result != SQLITE_DONE)
        fail(sightings->scope, place, "the database is damaged: %s; write it again",
             sqlite3_errmsg(source->database));
}
