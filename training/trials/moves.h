// Random moves for closed-loop trials, to postures that the body can hold.
#pragma once

#include "training/executor/executor.h"
#include "training/sampling/explorer.h"

// An episode is this many moves, one after another from rest.
enum { EPISODE = 4 };

typedef struct {
    int episodes, dimensions;
    double *numbers; // [moves]: the explorer's
    Goal *goals;     // [moves][effector_count]
    double *poses;   // [moves][dof_count]: for the dofs that move no effector
    Vec3 *pushes;    // [moves][effector_count]: a force that the muscles can well resist
    double *loads;   // [episodes][effector_count]: a mass that can be held throughout
    uint64_t seed;
} Moves;

// They last as long as `scope`. The first episodes do not depend on how many there are.
Moves moves_draw(Scope *scope, const Executor *executor, const Model *model, const Controller *controller,
                 int episodes, double heaviest, uint64_t seed);
