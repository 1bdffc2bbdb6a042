// Lays scans over surfaces as one rigid whole, from any orientation, by iterated closest points.
#pragma once

#include "tools/registration/cloud.h"

// A scan, and the body's own surface that it shows.
typedef struct {
    const Cloud *own, *scan;
} Match;

typedef struct {
    Frame frame;   // of the body in the scans' space
    double scale;  // of the subject over the body
    double misfit; // m, RMS from the scans to the body
} Alignment;

// A scan may be only one end of its surface.
Alignment align(Scope *scope, const Match *matches, int count);
