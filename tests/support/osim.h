// Small OpenSim models. An arm of 2 kg hangs from a pin at the origin, with its centre 0.2 m down, and turns
// about z by the coordinate q.
#pragma once

#include "tests/support/support.h"

// Text for each place in the model; NULL for none.
typedef struct {
    const char *function; // of the pin's axis; NULL for one to one
    const char *forces;
    const char *in_body;  // among the arm's components
    const char *in_model; // after the sets
    const char *in_coordinate;
    const char *mass; // the arm's mass and inertia, if not the usual
} OsimParts;

// Writes m.osim, and returns that name.
const char *put_osim(OsimParts parts);
// A force on a path that at q = 0 is 0.3 m long, with a moment arm of 0.03 m.
const char *osim_cord(const char *tag, const char *name, const char *settings);
// The same with a force of 100 N, fibres of 0.1 m and a tendon of 0.2 m, unless the settings say otherwise.
const char *osim_muscle(const char *tag, const char *name, const char *settings);
// Holds the model at q = `angle`, with the options of `sinew analyze`. Returns a column of one of its tables.
double held(const char *body, double angle, const char *options, const char *table, const char *column);
// What the import lists as left out, a line each.
const char *ignored_in(const char *body);
