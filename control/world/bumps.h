// Steps the pedestrians who walk on their own legs, and finds the forces between them.
#pragma once

#include "control/world/world.h"

// Brings them up to `end`, once their roots are there and the neighbours are sorted.
void pedestrians_advance(World *world, double end);
