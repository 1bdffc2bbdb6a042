#include "body/engine/island.h"

Island *island_create(Scope *scope, const IslandBody *bodies, int body_count, const Solid *solids,
                      int solid_count) {
    Island *island = NEW(scope, Island, 1);
    *island = (Island){.bodies = NEW(scope, Simulation *, body_count),
                       .body_count = body_count,
                       .touched = NEW(scope, bool, body_count)};
    Participant *participants = NEW(scope, Participant, body_count);
    ConstrainedBody *constrained = NEW(scope, ConstrainedBody, body_count);
    for (int b = 0; b < body_count; b++) {
        Simulation *simulation = island->bodies[b] = bodies[b].simulation;
        participants[b] =
            (Participant){simulation->pose, &simulation->carrier, bodies[b].mode, bodies[b].is_thing};
        constrained[b] = (ConstrainedBody){simulation->pose, &simulation->carrier, simulation->forward,
                                           simulation->loads, simulation->loop_forces};
    }
    island->contacts =
        contacts_create(scope, geoms_gather(scope, participants, body_count, solids, solid_count));
    island->constraints = constraints_create(scope, constrained, body_count, island->contacts);
    for (int b = 0; b < body_count; b++)
        island->bodies[b]->island = island;
    return island;
}

static void mark_touched(Island *island) {
    const Contacts *contacts = island->contacts;
    for (int b = 0; b < island->body_count; b++)
        island->touched[b] = false;
    for (int i = 0; i < 2 * contacts->count; i++) {
        const Geom *geom = contact_geom(contacts, &contacts->list[i / 2], i % 2);
        if (geom->moves)
            island->touched[geom->owner] = true;
    }
}

// It is blamed on the joint nearest the last contact.
static void give_up_crowded(Island *island) {
    const Contacts *contacts = island->contacts;
    const Geom *geom = contact_geom(contacts, &contacts->list[contacts->count - 1], 0);
    geom = geom->moves ? geom : contact_geom(contacts, &contacts->list[contacts->count - 1], 1);
    Simulation *simulation = island->bodies[geom->owner];
    simulation->diverged = mass_last_dof(simulation->model->mass, geom->collider.bone);
    simulation->crowded = simulation->carrier.absent = true;
}

static int count_sound(const Island *island) {
    int count = 0;
    for (int b = 0; b < island->body_count; b++) {
        Simulation *body = island->bodies[b];
        body->carrier.absent = body->diverged >= 0;
        count += body->diverged < 0;
    }
    return count;
}

// A body whose mass matrix is singular has no response to a force, so none is found in that step.
void island_move(Island *island) {
    if (!count_sound(island))
        return;
    while (island->contacts->capacity && !contacts_find(island->contacts))
        give_up_crowded(island);
    mark_touched(island);
    int sound = count_sound(island);
    for (int b = 0; b < island->body_count; b++)
        if (island->bodies[b]->diverged < 0)
            simulation_begin_step(island->bodies[b], island->touched[b]);
    if (count_sound(island) == sound && (island->contacts->count || island->constraints->loop_count))
        constraints_solve(island->constraints, island->bodies[0]->timestep);
    for (int b = 0; b < island->body_count; b++)
        if (island->bodies[b]->diverged < 0)
            simulation_end_step(island->bodies[b]);
}

void island_step(Island *island) {
    island_move(island);
    for (int b = 0; b < island->body_count; b++) {
        Simulation *body = island->bodies[b];
        if (body->diverged >= 0)
            continue;
        muscles_refresh_arms(body->muscles, body->pose, body->timestep);
        simulation_gather_loads(body);
    }
}
