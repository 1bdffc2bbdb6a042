#include "tools/run/environment.h"

#include "body/engine/rigid_thing.h"

// Shapes that start deeper than this in one another, in m, are flung apart.
static const double DEEP_START = 0.02;

static void note_deep_start(Scope *scope, const Environment *environment) {
    Contacts *contacts = environment->island->contacts;
    const Contact *deepest = NULL;
    if (contacts->capacity)
        contacts_find(contacts);
    for (int c = 0; c < contacts->count; c++)
        deepest =
            contacts->list[c].depth > (deepest ? deepest->depth : DEEP_START) ? &contacts->list[c] : deepest;
    if (deepest)
        note(scope, IN_FILE(environment->scenario->path),
             "warning: '%s' starts %.0f mm inside '%s', and will be flung out; move them apart",
             contact_geom(contacts, deepest, 0)->collider.name, 1e3 * deepest->depth,
             contact_geom(contacts, deepest, 1)->collider.name);
    contacts->count = 0;
}

Environment *environment_create(Scope *scope, const Scenario *scenario, Simulation *simulation) {
    int count = scenario->prop_count, body_count = 1;
    Environment *environment = NEW(scope, Environment, 1);
    *environment = (Environment){.scenario = scenario,
                                 .things = NEW(scope, Thing, count),
                                 .solids = NEW(scope, Solid, count + 1),
                                 .body_of = NEW(scope, int, count),
                                 .thing_of = NEW(scope, int, count + 1)};
    IslandBody *bodies = NEW(scope, IslandBody, count + 1);
    bodies[0] = (IslandBody){simulation, scenario->contact, false};
    for (int i = 0; i < count; i++) {
        const Prop *prop = &scenario->props[i];
        Frame frame = {prop->orientation, prop->from};
        environment->solids[i] = (Solid){prop->shape, frame, .absent = true};
        if (prop->mass == 0)
            continue;
        environment->body_of[i] = body_count;
        environment->thing_of[body_count] = i;
        bodies[body_count++] =
            (IslandBody){rigid_thing_create(scope, &prop->shape, prop->mass, frame, prop->motion,
                                            simulation->gravity, simulation->timestep),
                         CONTACT_ALL, true};
    }
    if (scenario->ground)
        environment->solids[count] = *scenario->ground;
    environment->island =
        island_create(scope, bodies, body_count, environment->solids, count + (scenario->ground != NULL));
    environment->floor = island_floor(environment->island);
    environment_place_things(environment, 0);
    environment_move_solids(environment, 0);
    note_deep_start(scope, environment);
    return environment;
}

void environment_place_things(Environment *environment, double time) {
    for (int i = 0; i < environment->scenario->prop_count; i++) {
        Thing *thing = &environment->things[i];
        *thing = prop_at(&environment->scenario->props[i], time);
        if (!environment->body_of[i])
            continue;
        const Pose *pose = environment->island->bodies[environment->body_of[i]]->pose;
        thing->present = true;
        thing->position = pose->frames[THING_BONE].origin;
        thing->velocity = velocity_at(pose->velocities[THING_BONE], thing->position);
        thing->turn = rotation_to_quat(pose->frames[THING_BONE].rotation);
    }
}

void environment_move_solids(Environment *environment, double time) {
    for (int i = 0; i < environment->scenario->prop_count; i++) {
        const Prop *prop = &environment->scenario->props[i];
        if (!prop->solid || prop->mass > 0)
            continue;
        Thing thing = prop_at(prop, time);
        environment->solids[i].frame.origin = thing.position;
        environment->solids[i].velocity.linear = thing.velocity;
        environment->solids[i].absent = !thing.present;
    }
}

static void add_impulses(ReactionSum *sum, const Spatial *wrenches, double seconds) {
    for (int part = 0; part < REACTION_PARTS; part++)
        sum->impulses[part] = spatial_step(sum->impulses[part], wrenches[part], seconds);
    sum->seconds += seconds;
}

// A step's forces bend the motion at its start, so they count for half a step on each side of that.
void environment_add_reactions(Environment *environment, int step, int steps) {
    if (!environment->floor)
        return;
    if (!step) {
        environment->last_row = environment->present_row;
        environment->present_row = (ReactionSum){0};
    }
    Spatial wrenches[REACTION_PARTS];
    island_reactions(environment->island, 0, wrenches);
    double timestep = environment->island->bodies[0]->timestep, early = clamp((steps + 1) / 2.0 - step, 0, 1);
    add_impulses(&environment->last_row, wrenches, early * timestep);
    add_impulses(&environment->present_row, wrenches, (1 - early) * timestep);
}

bool environment_touch(const Environment *environment, const Contact *contact, int *effector, int *thing) {
    const Geom *other = contact_geom(environment->island->contacts, contact, 1);
    *effector = contact_geom(environment->island->contacts, contact, 0)->effector;
    *thing = other->solid ? other->owner : environment->thing_of[other->owner];
    return *effector >= 0;
}
