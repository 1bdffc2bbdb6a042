// Finds a few half-spaces that keep many of one set of points, and leave out nearly all of another.
#pragma once

#include "base/scope.h"

typedef struct {
    int dimensions, count;
    double *values; // [count][dimensions]
} Points;

// Each row has a unit normal, and then the most that a point may have along it. They all leave the `anchors`
// inside by `margin`. The points that they cut off are removed from `kept` and `shunned`.
Points polytope_between(Scope *scope, Points *kept, Points *shunned, Points anchors, double margin);
