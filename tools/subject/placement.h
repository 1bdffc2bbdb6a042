// Moves a scaled body's markers to where a subject wears them.
#pragma once

#include "tools/subject/marker_match.h"

typedef struct {
    int moved, added;     // markers
    double rms, largest;  // m, of the errors before they were moved
    const char *furthest; // the marker that had the largest
} Placement;

// `skeleton` is that of `body`. With `tasks` it does as OpenSim does. With NULL, landmarks decide the pose,
// and markers on the limbs and head that the body lacks are added to it.
Placement place_markers(Scope *scope, Body *body, const Skeleton *skeleton, Trial trial,
                        const IkTasks *tasks);
