// What a swimmer sees: within its range and its field, and not behind a thing. It also feels whatever is
// within a length and a half, as a lateral line does.
#pragma once

#include "control/swimming/swimmer.h"

// The nearest of some kind.
typedef struct {
    int index; // or -1
    double distance;
} Nearest;

// Its distances and offsets are in the swimmer's lengths.
typedef struct {
    Nearest predator, prey, morsel, partner; // what it has in focus counts as nearer
    Vec3 crowding;                           // away from those that are too near
    Vec3 school_heading, school_offset;      // weighted means over the others of its shoal
    int schoolmates;
} Percept;

bool swimmer_sees(const Waters *waters, const SoftBody *body, const Appearance *self, Vec3 point);
Percept swimmer_perceive(const Waters *waters, const Swimmer *swimmer, int index);
