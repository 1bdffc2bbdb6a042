// Tells in words what a run's agents did, and why.
#pragma once

#include "tools/run/run.h"

enum { MOST_SPANS = 5000 }; // of each kind, on a page

// Its goal in a few words, such as a thing's name or a point.
const char *outcome_target(Scope *scope, const Actor *actor, const Outcome *outcome);
// Such as "reached, off by 0.02 mm".
const char *outcome_verdict(Scope *scope, const Actor *actor, const Outcome *outcome);
// The page's story, so far. Of the goals, walks and events it has the latest `most` of each.
cJSON *run_story(Scope *scope, const Run *run, int most);
