// Agents and things, and the threads that step them. Scenarios, crowds, training and the API all drive one.
// The agents that are in the island step together, on one thread, and the others in parallel; pedestrians
// wait for one another after each control period.
#pragma once

#include "base/queue.h"
#include "base/workers.h"
#include "control/agent/reading.h"

enum { MOST_AGENTS = 1 << 20, MOST_INTERESTS = 4096, MOST_CONTACT_EVENTS = 4096 };

typedef struct {
    Agent *agent; // or NULL
    uint32_t generation;
} Slot;

// Plans the reaches of every agent that has this body.
typedef struct {
    const Level *level;
    Inverse *inverse;
} Planner;

// The host's own pool, or else ours. With neither, the caller's thread does all.
typedef struct {
    sinew_parallel_for *parallel_for;
    void *context;
    Workers *workers;
} Threads;

typedef struct {
    Scope *scope;
    Threads threads;
    double time;     // s
    double timestep; // s, of agents that name none; 0 for their own
    uint64_t seed;
    Environment *environment;
    Interest interests[MOST_INTERESTS];
    Surroundings around;

    Slot *slots; // [slot_count]
    int slot_count;
    int first_free; // no slot below it is free
    Scope *tables;  // of the next four, which grow with the slots
    Neighbours neighbours;
    Agent **island_agents; // [environment->agent_count]
    Agent **pedestrians;   // room to list them
    Queue events;          // of sinew_event
    Queue contacts;        // of sinew_contact
    int autonomous_count, pedestrian_count;
    Planner *planners;
    int planner_count;
    SpareBody **spares;
    int spare_count;
    struct Swimmers *swimmers; // or NULL
} World;

// It ends with the scope, in which its functions fail.
World *world_create(Scope *scope, double timestep, uint64_t seed);
// Makes sure that there are this many slots.
void world_grow(World *world, int slots);
// NULL if the handle is stale.
Agent *world_find(const World *world, sinew_agent handle);
// -1 if the handle is stale.
int world_find_thing(const World *world, sinew_thing handle);

// The agent starts at rest. world_gather must follow an agent that is to be in the island, or a thing.
Agent *world_add(World *world, const Character *character, AgentSettings settings, const sinew_root *root,
                 int detail);
// After world_add has failed, or the world_gather that follows it.
void world_undo_add(World *world);
// Puts an agent with no muscles in a free slot.
Agent *world_enter(World *world, int slot, const Character *character, AgentSettings settings,
                   const sinew_root *root);
// Gives an agent the muscles of a level of detail, not yet settled.
void world_embody(World *world, Agent *agent, int detail);
// The pose carries over, or fades into the new one.
void world_set_detail(World *world, Agent *agent, int detail);
// The island must not hold it.
void world_remove(World *world, Agent *agent);
// Makes the island anew, without this agent and this thing, which may be NULL and -1. If it fails, the old
// island stays.
void world_gather(World *world, const Agent *leaving, int leaving_thing);
void world_remove_thing(World *world, int thing);

// Goes on to this time. Returns an agent that diverged on the way, or NULL.
const Agent *world_advance(World *world, double end);
void world_spread(const World *world, int count, void (*job)(void *work, int index), void *work);

// Moves an agent's notices to the events.
void world_take_notices(World *world, Agent *agent);

static inline uint64_t handle_for(int slot, uint32_t generation) {
    return (uint64_t)generation << 32 | (uint64_t)(slot + 1);
}
static inline int slot_of(uint64_t handle) {
    return (int)(uint32_t)handle - 1;
}
static inline sinew_thing world_thing(const World *world, int thing) {
    return handle_for(thing, world->environment->things[thing].generation);
}
