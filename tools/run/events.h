// Reads a scenario's events.
#pragma once

#include "base/yml.h"
#include "tools/run/scenario.h"

// Fills each script's events and regimen, in order of time, and the scenario's turns. All else must be read
// already.
void events_read(Scope *scope, Scenario *scenario, const Yml *list);
// One more for a live scenario's one agent, at a time that is still to come. It has one action, for at most
// one group of muscles, and is no pose or track. If it fails, the script is as it was.
void events_add(Scope *scope, Scenario *scenario, const Yml *node);
