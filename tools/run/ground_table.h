// ground_reactions.mot, in OpenSim's layout.
#pragma once

#include "tools/output/tables.h"
#include "tools/run/environment.h"

TableWriter *ground_table_open(Results *results);
void ground_table_write(Scope *scope, TableWriter *table, double time, const ReactionSum *sum,
                        const Geom *floor);

// The floor's own frame, in the world.
static inline Frame floor_frame(const Geom *floor) {
    return frame_mul(*floor->frame, floor->collider.frame);
}
