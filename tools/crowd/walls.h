// Upright walls with no top or bottom, and whether they block a line of sight.
#pragma once

#include "base/scope.h"
#include "base/vec.h"

typedef struct {
    Vec3 ends[2]; // m; their heights are not used
} Wall;

// The rings and lines of well-known text (WKT), in Sinew's axes. `unit` is the metres in one of its own.
Wall *walls_parse(Scope *scope, const char *wkt, double unit, int *count, Place place);

typedef struct WallPiece WallPiece;

// A query costs what the walls near it do.
typedef struct {
    WallPiece *pieces;
    int count;
} WallGrid;

WallGrid wall_grid_create(Scope *scope, const Wall *walls, int count, Place place);
// For points within some tens of metres of each other.
bool wall_grid_blocks(const WallGrid *grid, Vec3 from, Vec3 to);
