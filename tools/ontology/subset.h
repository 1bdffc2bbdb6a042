// Part of a body as a body of its own, with the joints that are not kept fixed at rest.
#pragma once

#include "body/engine/model.h"

typedef struct {
    bool *bones;  // must hold every bone that a free joint moves, and each that a muscle or wrap is on
    bool *joints; // [bone_count]: whether its joint stays free
    bool *muscles, *wraps;
} Subset;

// With nothing in it.
Subset subset_create(Scope *scope, const Body *body);
// Keeps the names, the order, and the stops and synergies of free joints; but no effectors or eyes. It is
// for bodies such as `human`, with no couplers, moving path points, ligaments or bushings.
Body *subset_body(Scope *scope, const Model *model, const Subset *subset, const char *path);
