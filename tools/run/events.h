// Reads a scenario's events.
#pragma once

#include "base/yml.h"
#include "tools/run/scenario.h"

// Fills each script's events and regimen, in order of time, and the scenario's turns. All else must be read
// already.
void events_read(Scope *scope, Scenario *scenario, const Names *things, const Yml *list);
