// All that skills and behaviours know of their body and of things. What is felt is as late as a reflex, and
// what is seen is VISUAL_DELAY late.
#pragma once

#include "body/skeleton/clearance.h"
#include "control/environment/environment.h"
#include "control/gait/gait.h"

// A set of things, a bit each.
typedef struct {
    uint64_t words[(THING_SLOTS + 63) / 64];
} ThingSet;

// One control period, as the body felt it. Places are in the body's own axes, at the period's end.
typedef struct {
    Vec3 eyes; // m, the point between them
    struct {
        Vec3 point; // m
        ThingSet touches;
    } effectors[];
} Afference;

typedef struct {
    double time;      // s
    const Root *root; // known at once, as the body's own command; or felt, if it stands on its own legs
    const TrunkMotion *trunk; // the same; its frame is the body's own axes
    const Afference *felt;    // NULL without a nervous system
    Vec3 eyes;                // m, as felt, or else as at rest
    const Environment *environment;
    double scale; // the environment's metres in one of the body's
} Senses;

// A line whose newest row gathers the present period, and whose output is `delay_ticks` late.
DelayLine afference_create(Scope *scope, const Body *body, int delay_ticks);
// Ends the present period in this pose, in which the body's own axes are at `axes`.
void afference_push(DelayLine *line, const Pose *pose, Frame axes);
// As if the body had long been in this pose, touching nothing.
void afference_fill(DelayLine *line, const Pose *pose, Frame axes);

// In the world, at the body's scale.
static inline Thing senses_thing(const Senses *senses, int thing) {
    Thing seen = environment_seen(senses->environment, thing, senses->time);
    seen.position = vec_scale(seen.position, 1 / senses->scale);
    seen.velocity = vec_scale(seen.velocity, 1 / senses->scale);
    seen.radius /= senses->scale;
    return seen;
}
// The same position and velocity, as they are from the body's own axes.
Thing senses_relative(const Senses *senses, Thing thing);
// The solid things that are seen, but for one, which may be -1.
Obstacles senses_obstacles(const Senses *senses, int excepted, PlacedCollider room[THING_SLOTS]);

static inline bool thing_set_has(const ThingSet *set, int thing) {
    return set->words[thing / 64] >> thing % 64 & 1;
}
static inline void thing_set_put(ThingSet *set, int thing, bool has) {
    uint64_t bit = UINT64_C(1) << thing % 64;
    set->words[thing / 64] = has ? set->words[thing / 64] | bit : set->words[thing / 64] & ~bit;
}
