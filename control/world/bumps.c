// Before each control period, every two discs that overlap get equal and opposite forces at one point. Those
// hold for the period, so the pedestrians can take it in parallel.
#include "control/world/bumps.h"

#include "control/agent/following.h"
#include "control/world/spells.h"

#include <string.h>

// Hunt and Crossley's law with a linear spring, f = k d (1 + c ḋ), and no friction. Our own estimates for two
// clothed trunks.
static const double STIFFNESS = 1e4, DISSIPATION = 0.7; // N/m, s/m
static const double DISC_HEIGHT = 0.35;                 // m, within which two discs meet
static const double WITHIN_REACH = 1.5, SAME_FLOOR = 1; // m between two roots, and between their heights

// In the world's own lengths.
typedef struct {
    Vec3 at, velocity;
    double radius;
} PlacedDisc;

static void place_discs(const Agent *agent, PlacedDisc placed[DISCS]) {
    const Simulation *simulation = agent->simulation;
    const Frame *axes = &simulation->carrier.frame;
    for (int i = 0; i < DISCS; i++) {
        const Disc *disc = &agent->pedestrian->body->discs[i];
        Vec3 at = frame_apply(&simulation->pose->frames[disc->bone], disc->at),
             velocity = velocity_at(simulation->pose->velocities[disc->bone], at);
        placed[i] = (PlacedDisc){vec_scale(frame_apply(axes, at), agent->scale),
                                 vec_scale(mat_apply(&axes->rotation, velocity), agent->scale),
                                 agent->scale * disc->radius};
    }
}

static void take_bump(World *world, Agent *agent, int disc, const Agent *other, Vec3 point, Vec3 force) {
    const Frame *axes = &agent->simulation->carrier.frame;
    Spatial *bump = &agent->pedestrian->bumps[disc];
    *bump = spatial_add(*bump, wrench_at(frame_unapply(axes, vec_scale(point, 1 / agent->scale)),
                                         mat_unapply(&axes->rotation, force)));
    spells_feel(
        world, agent,
        (ContactSpell){agent->pedestrian->body->discs[disc].whole_bone, -1, other->id, .force = force},
        agent_time(agent), agent_time(agent) + agent_period(agent));
}

static void bump(World *world, Agent *first, Agent *second) {
    PlacedDisc own[DISCS], others[DISCS];
    place_discs(first, own);
    place_discs(second, others);
    for (int i = 0; i < DISCS * DISCS; i++) {
        const PlacedDisc *a = &own[i / DISCS], *b = &others[i % DISCS];
        Vec3 apart = vec_sub(a->at, b->at), normal = vec_unit(vec_level(apart));
        double depth = a->radius + b->radius - vec_length(vec_level(apart));
        if (depth <= 0 || fabs(apart.y) > DISC_HEIGHT)
            continue;
        double closing = vec_dot(vec_sub(b->velocity, a->velocity), normal);
        Vec3 force = vec_scale(normal, STIFFNESS * depth * fmax(0, 1 + DISSIPATION * closing)),
             point = vec_lerp(a->at, b->at, a->radius / (a->radius + b->radius));
        take_bump(world, first, i / DISCS, second, point, force);
        take_bump(world, second, i % DISCS, first, point, vec_scale(force, -1));
    }
}

static bool can_bump(const Agent *agent) {
    return agent && agent->pedestrian && !agent->frozen;
}

static Vec3 place_of(const Agent *agent) {
    return vec_scale(root_position(&agent->balance->root), agent->scale);
}

static bool is_upright(const Agent *agent) {
    return agent->balance->locomotion->plan.phase != GAIT_FALLEN;
}

static void meet(World *world, Agent *first, Agent *second) {
    Vec3 apart = vec_sub(place_of(first), place_of(second));
    if (vec_length(apart) < WITHIN_REACH)
        bump(world, first, second);
    if (!is_upright(first) || !is_upright(second) || fabs(apart.y) > SAME_FLOOR)
        return;
    if (first->settings.autonomous)
        following_give_way(first, second);
    if (second->settings.autonomous)
        following_give_way(second, first);
}

static void find_meetings(World *world, int count) {
    for (int i = 0; i < count; i++) {
        Pedestrian *pedestrian = world->pedestrians[i]->pedestrian;
        memset(pedestrian->bumps, 0, sizeof pedestrian->bumps);
        pedestrian->dodge = vec3(0, 0, 0);
    }
    for (int i = 0; i < count; i++) {
        Agent *agent = world->pedestrians[i];
        int slot = slot_of(agent->id), near[MOST_NEIGHBOURS],
            near_count = can_bump(agent) ? neighbours_find(&world->neighbours, slot, near) : 0;
        for (int k = 0; k < near_count; k++)
            if (near[k] > slot && can_bump(world->slots[near[k]].agent))
                meet(world, agent, world->slots[near[k]].agent);
    }
}

static void advance_one(void *work, int index) {
    Agent *agent = ((const World *)work)->pedestrians[index];
    if (!agent->frozen)
        pedestrian_advance(agent);
}

void pedestrians_advance(World *world, double end) {
    int count = 0;
    for (int i = 0; i < world->slot_count; i++)
        if (world->slots[i].agent && world->slots[i].agent->pedestrian)
            world->pedestrians[count++] = world->slots[i].agent;
    double period = agent_period(*world->pedestrians);
    for (long long p = periods_until(world->time, period); p < periods_until(end, period); p++) {
        find_meetings(world, count);
        world_spread(world, count, advance_one, world);
        for (int i = 0; i < count; i++)
            spells_lapse(world, world->pedestrians[i], period * (double)(p + 1));
    }
}
