// What `tissue:` in a scenario, or the same options of a command, ask for.
#pragma once

#include "body/tissue/learned.h"
#include "body/tissue/tissue.h"

enum { USUAL_TETS = 15000 };

typedef struct {
    TissueSettings settings;
    SkinSettings skin;
    const Surface *surface; // stands in for the finite elements, unless it is NULL
    bool obj;
} TissueOptions;

// NULL if the node is NULL or false.
TissueOptions *tissue_options_read(Scope *scope, const Model *model, const Yml *node);
