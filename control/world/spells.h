// Turns the island's contacts into what agents feel, and into events.
#pragma once

#include "control/world/world.h"

// After each of the island's steps.
void spells_update(World *world);
// Adds a touch's force to its spell, for the step between two times.
void spells_feel(World *world, Agent *agent, ContactSpell touch, double start, double end);
// After all the touches of a step that ended at this time.
void spells_lapse(World *world, Agent *agent, double time);
// Ends all of an agent's spells, as if its contacts had ceased.
void spells_end(World *world, Agent *agent);
