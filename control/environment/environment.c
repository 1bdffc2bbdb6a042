#include "control/environment/environment.h"

#include "body/engine/rigid_thing.h"

enum { SIGHTINGS = 10 };             // within the visual delay
static const double ROUNDING = 1e-6; // s

Environment *environment_create(Scope *scope, double timestep) {
    Environment *environment = NEW(scope, Environment, 1);
    environment->scope = scope;
    environment->timestep = timestep;
    return environment;
}

int environment_free_slot(const Environment *environment) {
    for (int i = 0; i < THING_SLOTS; i++)
        if (!environment->things[i].scope)
            return i;
    fail(environment->scope, NOWHERE, "a world holds at most %d things and a ground; remove some",
         MOST_THINGS);
}

static void move_solid(Environment *environment, int index) {
    const ThingSlot *slot = &environment->things[index];
    Solid *solid = &environment->solids[index];
    solid->absent = !slot->scope || slot->body || !prop_is_solid(&slot->prop);
    if (solid->absent)
        return;
    // The island may be a part of a step behind the moment at which a host placed the thing.
    double time = environment_time(environment);
    Thing thing = prop_at(&slot->prop, isinf(slot->prop.leaves) ? fmax(time, slot->prop.appears) : time);
    solid->frame = (Frame){slot->prop.orientation, thing.position};
    solid->velocity.linear = thing.velocity;
    solid->absent = !thing.present;
}

void environment_place(Environment *environment, int thing) {
    const ThingSlot *slot = &environment->things[thing];
    const Prop *prop = &slot->prop;
    if (slot->body)
        rigid_thing_place(slot->body, (Frame){prop->orientation, prop->from},
                          (Spatial){prop->spin, prop->velocity});
    move_solid(environment, thing);
}

void environment_add(Environment *environment, int thing, const Prop *prop, double time) {
    ThingSlot *slot = &environment->things[thing];
    Scope *scope = scope_child(environment->scope);
    *slot = (ThingSlot){scope, slot->generation, *prop,
                        prop->mass > 0 ? rigid_thing_create(scope, &prop->shape, prop->mass, prop->gravity)
                                       : NULL,
                        delay_line_create(scope, sizeof(Sighting), SIGHTINGS)};
    environment->solids[thing] = (Solid){prop->shape, .is_ground = prop_is_ground(prop)};
    environment->thing_count = max_int(environment->thing_count, thing + 1);
    environment_place(environment, thing);
    delay_line_fill(&slot->sightings, &(Sighting){environment_thing(environment, thing, time), time});
}

void environment_remove(Environment *environment, int thing) {
    ThingSlot *slot = &environment->things[thing];
    scope_destroy(slot->scope);
    *slot = (ThingSlot){.generation = slot->generation + 1};
    environment->solids[thing] = (Solid){.absent = true};
}

void environment_gather(Environment *environment, const IslandBody *agents, int count, int leaving) {
    Scope *scope = scope_child(environment->scope);
    IslandBody *bodies = NEW(scope, IslandBody, count + environment->thing_count);
    int body_count = 0;
    for (; body_count < count; body_count++)
        bodies[body_count] = agents[body_count];
    for (int i = 0; i < environment->thing_count; i++)
        if (environment->things[i].body && i != leaving)
            bodies[body_count++] = (IslandBody){environment->things[i].body, CONTACT_ALL, true};
    if (leaving >= 0)
        environment->solids[leaving] = (Solid){.absent = true};
    environment->island =
        body_count ? island_create(scope, bodies, body_count, environment->solids, environment->thing_count)
                   : NULL;
    scope_destroy(environment->island_scope);
    environment->island_scope = scope;
    environment->agent_count = count;
    for (int i = 0, next = 0; i < environment->thing_count; i++)
        if (environment->things[i].body && i != leaving) {
            environment->thing_of[next++] = i;
            environment->things[i].body->timestep = environment->timestep;
        }
}

void environment_set_clock(Environment *environment, double time, double timestep) {
    environment->epoch = time;
    environment->timestep = timestep;
    environment->steps = 0;
    for (int i = 0; i < environment->thing_count; i++)
        if (environment->things[i].body)
            environment->things[i].body->timestep = timestep;
}

// Solids move at every step, or contact would feel each of their moves as a knock.
void environment_step(Environment *environment) {
    for (int i = 0; i < environment->thing_count; i++)
        move_solid(environment, i);
    island_step(environment->island);
    environment->steps++;
}

Thing environment_thing(const Environment *environment, int index, double time) {
    const ThingSlot *slot = &environment->things[index];
    if (!slot->scope)
        return (Thing){0};
    Thing thing = prop_at(&slot->prop, time);
    if (!slot->body)
        return thing;
    const Pose *pose = slot->body->pose;
    const Frame *frame = &pose->frames[THING_BONE];
    thing.present = true;
    thing.velocity =
        slot->body->diverged < 0 ? velocity_at(pose->velocities[THING_BONE], frame->origin) : vec3(0, 0, 0);
    thing.position = vec_step(frame->origin, thing.velocity, time - environment_time(environment));
    thing.turn = rotation_to_quat(frame->rotation);
    return thing;
}

void environment_sight(Environment *environment, double time) {
    if (time < environment->sighted_at + VISUAL_DELAY / SIGHTINGS - ROUNDING)
        return;
    environment->sighted_at = time;
    for (int i = 0; i < environment->thing_count; i++)
        if (environment->things[i].scope)
            *(Sighting *)delay_line_push(&environment->things[i].sightings) =
                (Sighting){environment_thing(environment, i, time), time};
}

Thing environment_seen(const Environment *environment, int thing, double time) {
    const ThingSlot *slot = &environment->things[thing];
    if (!slot->scope)
        return (Thing){0};
    const Sighting *sighting = delay_line_row(&slot->sightings, 0);
    for (int age = 1; age <= SIGHTINGS && sighting->time > time - VISUAL_DELAY + ROUNDING; age++)
        sighting = delay_line_row(&slot->sightings, age);
    Thing seen = sighting->thing;
    seen.position = vec_step(seen.position, seen.velocity, seen.present * (time - sighting->time));
    return seen;
}

int environment_thing_of(const Environment *environment, const Geom *geom) {
    return geom->solid ? geom->owner
           : geom->owner < environment->agent_count
               ? -1
               : environment->thing_of[geom->owner - environment->agent_count];
}
