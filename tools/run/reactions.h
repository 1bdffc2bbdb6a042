// The ground's forces on one body, as means over the 0.01 s around each row.
#pragma once

#include "body/engine/ground.h"

typedef struct {
    Spatial impulses[REACTION_PARTS]; // N·s and N·m·s, about the world's origin
    double seconds;
} ReactionSum;

typedef struct {
    const Geom *floor;        // NULL for none
    ReactionSum previous;     // of the row before the present one
    ReactionSum present;      // of which only the first half has passed
    ReactionSum gathering[2]; // what those two will be at the next row
} Reactions;

// After each step; `step` counts from the last row, of `steps` to the next.
void reactions_add(Reactions *reactions, const Simulation *simulation, int step, int steps);

static inline Spatial reaction_mean(const ReactionSum *sum, ReactionPart part) {
    return spatial_scale(sum->impulses[part], sum->seconds > 0 ? 1 / sum->seconds : 0);
}
// With one step a row, none of the present row's time has passed, and the previous row stands for it.
static inline const ReactionSum *reactions_latest(const Reactions *reactions) {
    return reactions->present.seconds > 0 ? &reactions->present : &reactions->previous;
}
