// A table's row as it is filled. The first pass finds its columns' names, and the later ones their values.
#pragma once

#include "base/scope.h"
#include "base/vec.h"

typedef struct {
    Scope *scope;
    const char *agent;  // or NULL
    const char **names; // [count]
    double *values;     // NULL in the first pass
    int count;
    double *scratch; // room for any channel
    bool is_last;    // whether it is the ground's forces at the run's last row
} TableRow;

// The column is "name" or "name.part".
void row_put(TableRow *row, const char *name, const char *part, double value);
void row_put_point(TableRow *row, const char *name, Vec3 point);
void row_put_pose(TableRow *row, const char *name, Vec3 point, Quat turn);
