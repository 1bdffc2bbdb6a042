// Loads the bodies of a scenario's agents, with their controllers.
#pragma once

#include "tools/run/scenario.h"

// `body` and `nets` are the keys' nodes; the second may be NULL. `surface` is a learned surface's, or NULL.
Character *scenario_character(Scope *scope, const Scenario *scenario, const Script *script, const Yml *body,
                              const Yml *nets, const Yml *surface);
// Such as "run 'sinew train arm -o DIR' and add 'nets: DIR'". `option` may be empty.
const char *training_advice(Scope *scope, const Yml *body, const Model *model, const char *option);
