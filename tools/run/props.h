// What a scenario puts round its body: things, and a ground.
#pragma once

#include "base/yml.h"
#include "control/environment/environment.h"

#define LONGEST_RUN 1e5 // s

// Returns one for each item of `things`, which may be NULL, and adds their names.
Prop *props_read(Scope *scope, const Yml *things, double duration, Names *names);
// NULL if the node is NULL or false.
const Solid *ground_read(Scope *scope, const Yml *node);
