// A world's things, what can be seen of them, and the island in which they and the agents that touch them
// step.
#pragma once

#include "base/delay_line.h"
#include "body/engine/ground.h"
#include "control/environment/thing.h"

enum { MOST_THINGS = 256, THING_SLOTS = MOST_THINGS + 1 }; // one more, for a ground

#define VISUAL_DELAY 0.1 // s

typedef struct {
    Thing thing;
    double time; // s
} Sighting;

typedef struct {
    Scope *scope; // NULL if the slot is free
    uint32_t generation;
    Prop prop;
    Simulation *body;    // NULL without mass
    DelayLine sightings; // a row about every 0.01 s, of a Sighting
} ThingSlot;

typedef struct {
    Scope *scope;
    ThingSlot things[THING_SLOTS];
    Solid solids[THING_SLOTS]; // absent where the thing is not solid, or has mass
    int thing_count;           // no slot from this one on has been used
    double sighted_at;         // s
    Scope *island_scope;
    Island *island;            // the agents' bodies, and then the things with mass; NULL if there are none
    int agent_count;           // in the island
    int thing_of[THING_SLOTS]; // for each of the island's bodies after the agents'
    double epoch;              // s, from which the island's steps count
    double timestep;           // s
    long steps;
} Environment;

Environment *environment_create(Scope *scope, double timestep);
// The first free slot. Fails if there is none.
int environment_free_slot(const Environment *environment);
// Fills a free slot. Contact knows of the thing after the next environment_gather.
void environment_add(Environment *environment, int thing, const Prop *prop, double time);
// Frees a slot. The island must no longer hold its body.
void environment_remove(Environment *environment, int thing);
// Takes up a change in the thing's place or velocity, which the caller has made in its prop.
void environment_place(Environment *environment, int thing);
// Makes the island anew, with these agents and without the thing `leaving`, which may be -1. If it fails, the
// old island stays.
void environment_gather(Environment *environment, const IslandBody *agents, int count, int leaving);
// Counts the island's steps from this time on.
void environment_set_clock(Environment *environment, double time, double timestep);
void environment_step(Environment *environment);

// Where it truly is.
Thing environment_thing(const Environment *environment, int thing, double time);
// Notes where the things are, if that is due.
void environment_sight(Environment *environment, double time);
// Where it would be, had it kept the velocity that it had VISUAL_DELAY ago.
Thing environment_seen(const Environment *environment, int thing, double time);
// The thing that one of the island's geoms belongs to, or -1 for an agent's.
int environment_thing_of(const Environment *environment, const Geom *geom);

static inline double environment_time(const Environment *environment) {
    return environment->epoch + (double)environment->steps * environment->timestep;
}
