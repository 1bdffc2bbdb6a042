// What a file leaves unsaid of its numbers, as far as they tell it themselves.
#pragma once

#include "tools/crowd/sightings.h"

// Sets the unit and the meaning of z, and gives everyone a height that an agent can have, or else 0.
void sightings_interpret(Sightings *sightings);
