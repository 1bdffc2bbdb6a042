// Turns the island's contacts into what agents feel, and into events.
#pragma once

#include "control/world/world.h"

// After each of the island's steps.
void spells_update(World *world);
// Ends all of an agent's spells, as if its contacts had ceased.
void spells_end(World *world, Agent *agent);
