// The text of a scenario that is played live: its file's, with what the player has done. The simulation is
// read from this text too, so the saved one repeats it.
#pragma once

#include "base/yml.h"

typedef struct {
    const Yml *root;     // of the scenario as it was given
    double duration;     // s
    double delay;        // s, or NAN for the scenario's own
    const char **events; // [event_count]: each is a map on one line
    int event_count;
} Played;

// The map with this time added, on one line.
const char *played_event(Scope *scope, double time, const Yml *action);
// Its paths are whole, so that it runs from any folder. It has no tissue.
const char *played_text(Scope *scope, const Played *played);
