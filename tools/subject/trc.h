// Marker trajectories in a .trc file, read as labs save them.
#pragma once

#include "base/scope.h"
#include "base/vec.h"

typedef struct {
    const char *path;
    double unit; // metres in one of the file's units, as its header says; 0 if it does not
    const char **names;
    int marker_count, frame_count;
    Vec3 *points; // frames by markers, in the file's units; x is NaN in a gap
} Trial;

Trial trc_read(Scope *scope, const char *path);
// The median distance between the midpoints of two pairs of markers, or NaN if no frame has them all. A pair
// may be one marker twice.
double trial_distance(Scope *scope, const Trial *trial, const int from[2], const int to[2]);
