// A run's things and ground as they move, and what passes between them and the body.
#pragma once

#include "body/engine/ground.h"
#include "tools/run/scenario.h"

// The ground's impulses over a span of time.
typedef struct {
    Spatial impulses[REACTION_PARTS]; // N·s and N·m·s, about the world's origin
    double seconds;
} ReactionSum;

// The island's first body is the scenario's own, and the things with mass follow.
typedef struct {
    const Scenario *scenario;
    Island *island;
    Thing *things;     // [prop_count]
    Solid *solids;     // [prop_count], and then any ground
    int *body_of;      // [prop_count]: a thing's place among the island's bodies, or 0 if it has no mass
    int *thing_of;     // [island->body_count]: the reverse
    const Geom *floor; // NULL for none
    // Each spans the 0.01 s around its row. The present row's is still half empty.
    ReactionSum last_row, present_row;
} Environment;

Environment *environment_create(Scope *scope, const Scenario *scenario, Simulation *simulation);
// Puts the things where they are at this time. Those with mass are where they are now.
void environment_place_things(Environment *environment, double time);
// Before each step. Solids move at every step, or contact would feel each row as a knock.
void environment_move_solids(Environment *environment, double time);
// After each step; `step` counts from the last row, of `steps` to the next.
void environment_add_reactions(Environment *environment, int step, int steps);
// The effector and the thing of a contact between the two. False for any other contact.
bool environment_touch(const Environment *environment, const Contact *contact, int *effector, int *thing);

static inline Spatial reaction_mean(const ReactionSum *sum, ReactionPart part) {
    return spatial_scale(sum->impulses[part], sum->seconds > 0 ? 1 / sum->seconds : 0);
}
