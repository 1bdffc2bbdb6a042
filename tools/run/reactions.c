#include "tools/run/reactions.h"

static void add_impulses(ReactionSum *sum, const Spatial *wrenches, double seconds) {
    for (int part = 0; part < REACTION_PARTS; part++)
        sum->impulses[part] = spatial_step(sum->impulses[part], wrenches[part], seconds);
    sum->seconds += seconds;
}

// A step's forces bend the motion at its start, so they count for half a step on each side of that.
void reactions_add(Reactions *reactions, const Simulation *simulation, int step, int steps) {
    if (!reactions->floor)
        return;
    if (!step) {
        reactions->gathering[0] = reactions->present;
        reactions->gathering[1] = (ReactionSum){0};
    }
    Spatial wrenches[REACTION_PARTS];
    simulation_reactions(simulation, wrenches);
    double early = clamp((steps + 1) / 2.0 - step, 0, 1);
    add_impulses(&reactions->gathering[0], wrenches, early * simulation->timestep);
    add_impulses(&reactions->gathering[1], wrenches, (1 - early) * simulation->timestep);
    if (step + 1 == steps) {
        reactions->previous = reactions->gathering[0];
        reactions->present = reactions->gathering[1];
    }
}
