#include "tools/crowd/walls.h"

#include "base/text.h"
#include "tools/crowd/sightings.h"

#include <stdlib.h>
#include <string.h>

// Walls are cut into pieces no longer than a cell, and each is listed under the cell of its middle.
static const double CELL = 4, FARTHEST = 1e10; // m
enum { MOST_PIECES = 2000000 };
static const char *const SPACES = " \t\r\n";

struct WallPiece {
    int64_t cell[2];
    Wall wall;
};

// It may have a height and a measure too.
static Vec3 take_point(Scope *scope, const char **text, double unit, Place place) {
    double numbers[4];
    int count = 0;
    for (size_t length; (length = strcspn(*text += strspn(*text, SPACES), " \t\r\n,()")); *text += length) {
        char word[64];
        snprintf(word, sizeof word, "%.*s", (int)length, *text);
        if (count == COUNT(numbers) || !text_number(word, &numbers[count]) ||
            !(fabs(numbers[count++]) < FARTHEST))
            fail(scope, place,
                 "the geometry has '%s' where a point's x and y should be; write it again as WKT", word);
    }
    if (count < 2 || (**text != ',' && **text != ')'))
        fail(scope, place,
             "the geometry has a point without its x and y, or is cut short; write it again as WKT");
    return vec_scale(from_ground(numbers[0], numbers[1], 0), unit);
}

// Whatever the kind of geometry, its innermost brackets hold chains of points.
Wall *walls_parse(Scope *scope, const char *wkt, double unit, int *count, Place place) {
    Wall *walls = NULL;
    *count = 0;
    for (const char *at = wkt; (at = strchr(at, '('));) {
        at += 1 + strspn(at + 1, SPACES);
        if (!strchr("+-.0123456789", *at))
            continue;
        for (Vec3 last = take_point(scope, &at, unit, place); *at++ == ',';) {
            Vec3 next = take_point(scope, &at, unit, place);
            *APPEND(scope, walls, *count) = (Wall){{last, next}};
            last = next;
        }
    }
    return walls;
}

static int64_t cell_of(double place) {
    return (int64_t)floor(place / CELL);
}

static int by_cell(const void *first, const void *second) {
    const int64_t *a = ((const WallPiece *)first)->cell, *b = ((const WallPiece *)second)->cell;
    int i = a[0] == b[0];
    return (a[i] > b[i]) - (a[i] < b[i]);
}

WallGrid wall_grid_create(Scope *scope, const Wall *walls, int count, Place place) {
    WallGrid grid = {0};
    for (int w = 0; w < count; w++) {
        const Vec3 *ends = walls[w].ends;
        double pieces = ceil(vec_distance(ends[0], ends[1]) / CELL);
        if (grid.count + pieces > MOST_PIECES)
            fail(scope, place, "the walls come to over %d pieces of up to %g m; check their unit",
                 MOST_PIECES, CELL);
        for (int i = 0; i < pieces; i++) {
            Vec3 middle = vec_lerp(ends[0], ends[1], (i + 0.5) / pieces);
            *APPEND(scope, grid.pieces, grid.count) = (WallPiece){
                {cell_of(middle.x), cell_of(middle.z)},
                {{vec_lerp(ends[0], ends[1], i / pieces), vec_lerp(ends[0], ends[1], (i + 1) / pieces)}}};
        }
    }
    if (grid.count)
        qsort(grid.pieces, (size_t)grid.count, sizeof *grid.pieces, by_cell);
    return grid;
}

// Whether the two points lie on opposite sides of the line, seen from above.
static bool straddle(const Vec3 line[2], const Vec3 points[2]) {
    Vec3 along = vec_sub(line[1], line[0]);
    return (vec_cross(along, vec_sub(points[0], line[0])).y > 0) !=
           (vec_cross(along, vec_sub(points[1], line[0])).y > 0);
}

// The first piece in or after that cell.
static int find_cell(const WallGrid *grid, const WallPiece *key) {
    int low = 0;
    for (int high = grid->count; low < high;) {
        int middle = (low + high) / 2;
        if (by_cell(&grid->pieces[middle], key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool wall_grid_blocks(const WallGrid *grid, Vec3 from, Vec3 to) {
    const Vec3 sight[] = {from, to};
    for (int64_t x = cell_of(fmin(from.x, to.x) - CELL / 2); x <= cell_of(fmax(from.x, to.x) + CELL / 2);
         x++) {
        WallPiece first = {.cell = {x, cell_of(fmin(from.z, to.z) - CELL / 2)}},
                  last = {.cell = {x, cell_of(fmax(from.z, to.z) + CELL / 2)}};
        for (int i = find_cell(grid, &first); i < grid->count && by_cell(&grid->pieces[i], &last) <= 0; i++)
            if (straddle(sight, grid->pieces[i].wall.ends) && straddle(grid->pieces[i].wall.ends, sight))
                return true;
    }
    return false;
}
