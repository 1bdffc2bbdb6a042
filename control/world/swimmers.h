// A world's soft bodies. They keep its clock, see its things and step on its threads, eight at a time. They
// meet one another only by their senses and their mouths, and are no part of a saved world.
#pragma once

#include "control/swimming/swimmer.h"
#include "control/world/world.h"

enum { SWIMMER_JOBS = 16 };

typedef struct {
    SoftBundle *bundle;
    int first, count; // its swimmers
} BundleOfSwimmers;

typedef struct Swimmers {
    Habitat habitat;
    Shoal *shoals; // [shoal_count]
    int shoal_count;
    Swimmer *list;           // [count]
    Appearance *appearances; // [count]
    int count;
    BundleOfSwimmers *bundles; // [bundle_count]
    int bundle_count;
    bool autonomous; // whether any has habits
    Neighbours neighbours;
    SoftScratch scratches[SWIMMER_JOBS];
    double timestep; // s; 0 for each body's own
    long ticks;      // control periods since the world's time 0
} Swimmers;

// Puts swimmers into a world at time 0. It numbers them, shoal by shoal; each must then be started.
Swimmers *swimmers_add(World *world, const Habitat *habitat, const Shoal *shoals, int shoal_count);
// Straight and relaxed, with no order.
void swimmers_start(const World *world, int index, const SwimGait *gait, Frame frame, Vec3 velocity);
// A course keeps the height that the swimmer has.
void swimmers_order(const World *world, int index, SwimOrder order);
void swimmers_advance(World *world, double end);

// Whether it follows its habits.
static inline bool swimmer_is_free(const Swimmers *all, const Swimmer *swimmer) {
    return swimmer->order.kind == SWIM_FREELY && all->shoals[swimmer->shoal].habits;
}
static inline Vec3 swimmer_centre(const Swimmer *swimmer) {
    return swimmer->bundle->origins[swimmer->lane];
}
static inline Vec3 swimmer_velocity(const Swimmer *swimmer) {
    return vecs_get(&swimmer->bundle->velocity, swimmer->lane);
}
static inline Vec3 swimmer_mouth(const Swimmer *swimmer) {
    return soft_bundle_mass(swimmer->bundle, swimmer->lane, 0);
}
