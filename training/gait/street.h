// The trials on which pedestrians are tuned to follow their roots: winding paths, near misses and shoves.
#pragma once

#include "control/agent/character.h"

typedef enum {
    STREET_PASSING,  // two meet, with little room
    STREET_CLIPPING, // the same, and neither gives way
    STREET_SHOVED,   // one is struck on the trunk
    STREET_DAWDLING, // one stops and starts, and turns
    STREET_HURRYING, // one goes nearly as fast as it can
    STREET_SLOPING,  // one goes up a ramp, or down
    STREET_KINDS
} StreetKind;

// What the trial costs, by how far they stray and whether they fall. `tuning` takes the place of the
// character's own.
double street_play(Scope *scope, const Character *character, const GaitTuning *tuning, StreetKind kind,
                   Random random);
