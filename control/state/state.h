// All of a world that changes, as bytes with no pointers. It is how a world is copied, and how it is saved.
#pragma once

#include "control/world/world.h"

// Returns the size. `data` may be NULL, to measure.
size_t state_save(World *world, void *data);
// Replaces all of the world but its threads. Agents that already have the right bodies and settings are kept,
// with their tuning, so that going back to a state is quick. If it fails, the world can only be destroyed.
void state_load(World *world, const void *data, size_t size, const Character *const *characters,
                size_t count);
