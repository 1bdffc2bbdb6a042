// Bodies and solids that may touch, and so step together. Both engines get the same contact and loop forces.
#pragma once

#include "body/constraint/constraints.h"
#include "body/engine/simulation.h"

typedef struct {
    Simulation *simulation;
    ContactMode mode;
    bool is_thing;
} IslandBody;

typedef struct Island {
    Simulation **bodies; // [body_count], with one timestep
    int body_count;
    Contacts *contacts; // of the last step. A geom's owner is an index among the bodies, or the solids.
    Constraints *constraints;
    bool *touched; // [body_count]
} Island;

// Each body's `island` becomes this one. The solids stay the caller's, which may move them between steps.
Island *island_create(Scope *scope, const IslandBody *bodies, int body_count, const Solid *solids,
                      int solid_count);
// Moves the bones by a step, under the loads as they stand. A body that has diverged stays where it is, and
// nothing meets it.
void island_move(Island *island);
// The same, and then the muscles follow and give the next step's loads.
void island_step(Island *island);
