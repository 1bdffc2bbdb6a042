// The joints whose muscles cannot do their work at rest.
#pragma once

#include "body/engine/model.h"

// A joint is one-way if it has room on a side toward which neither a muscle nor gravity turns it.
typedef enum {
    WEAKNESS_NONE,
    WEAKNESS_UNCROSSED,
    WEAKNESS_ONE_WAY,
    WEAKNESS_NO_LEVERAGE,
    WEAKNESS_OVERLOADED
} Weakness;
// For the kinds before WEAKNESS_OVERLOADED, which a lock mends. Each ends "since ...".
extern const char *const WEAKNESS_CAUSES[];

// One for each dof.
const Weakness *find_weaknesses(Scope *scope, const Model *model);
// A line for every weak joint, and how to mend them; NULL if there is none. `first` gets the first one's dof.
const char *weakness_text(Scope *scope, const Model *model, int *first);
// "a, b, c", however many there are.
const char *join_names(Scope *scope, const char *const *names, int count);
