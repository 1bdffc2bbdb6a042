#include "body/collision/geoms.h"

// Our own estimates for a fleshy hand.
static const ContactMaterial FLESH = {
    .stiffness = 4e6, .dissipation = 1.5, .friction = 0.3, .dynamic_friction = NAN};

static const Carrier WORLD = {.frame.rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static void add_geom(Scope *scope, Geoms *all, Geom geom) {
    if (all->count == MOST_GEOMS)
        fail(scope, geom.collider.place, "more than %d colliders may touch one another; use fewer",
             MOST_GEOMS);
    *APPEND(scope, all->geoms, all->count) = geom;
}

static Geom on_bone(const Participant *participant, int owner, Collider collider, int effector) {
    const Pose *pose = participant->pose;
    return (Geom){collider,
                  participant->carrier,
                  &pose->frames[collider.bone],
                  &pose->velocities[collider.bone],
                  NULL,
                  owner,
                  effector,
                  pose->skeleton->links[collider.bone].last_mobility >= 0};
}

// A ground takes the place of a body's own floors.
static void add_participant(Scope *scope, Geoms *all, const Participant *participant, int owner,
                            bool has_ground, bool has_things) {
    const Body *body = participant->pose->skeleton->body;
    for (int c = 0; c < body->collider_names.count && participant->mode == CONTACT_ALL; c++) {
        Geom geom = on_bone(participant, owner, body->colliders[c], -1);
        if (!has_ground || !geom_is_floor(&geom))
            add_geom(scope, all, geom);
    }
    for (int e = 0; e < body->effector_names.count && has_things; e++) {
        const Effector *effector = &body->effectors[e];
        Collider sphere = collider_sphere(effector->bone, effector->point, effector->radius);
        sphere.name = effector->name;
        sphere.material = FLESH;
        add_geom(scope, all, on_bone(participant, owner, sphere, e));
    }
}

// OpenSim may use one shape in several forces, and then a body has it once for each.
static bool repeats_earlier(const Geoms *all, const Geom *geom) {
    const Collider *c = &geom->collider;
    for (const Geom *s = all->geoms; s < geom && !geom->solid && geom->effector < 0; s++)
        if (s->frame == geom->frame && c->kind == COLLIDER_SPHERE && s->collider.kind == c->kind &&
            s->collider.size.x == c->size.x && vec_distance(s->collider.frame.origin, c->frame.origin) == 0)
            return true;
    return false;
}

static bool is_thing(const Participant *participants, const Geom *geom) {
    return geom->solid ? !geom->solid->is_ground : participants[geom->owner].is_thing;
}

static bool is_own_floor(const Geom *geom) {
    return !geom->solid && geom_is_floor(geom);
}

// `first` is on a participant. `repeats` is whether either repeats an earlier shape.
static bool may_touch(const Participant *participants, const Geom *first, const Geom *second, bool repeats) {
    if (!(first->moves || second->moves) ||
        (first->collider.kind == COLLIDER_PLANE && second->collider.kind == COLLIDER_PLANE))
        return false;
    if (second->solid && second->solid->meets && !second->solid->meets[first->collider.bone])
        return false;
    if (first->effector >= 0 || second->effector >= 0)
        return is_thing(participants, first) || is_thing(participants, second);
    if (!second->solid && first->owner == second->owner)
        return colliders_meet(participants[first->owner].pose->skeleton, &first->collider, &second->collider);
    return !repeats && !is_own_floor(first) && !is_own_floor(second);
}

static void count_runs(Geoms *all) {
    for (int p = all->pair_count - 1; p >= 0; p--) {
        GeomPair *pair = &all->pairs[p];
        const Geom *second = &all->geoms[pair->second];
        if (second->solid || second->owner == all->geoms[pair->first].owner)
            continue;
        bool goes_on = p + 1 < all->pair_count && pair[1].first == pair->first &&
                       all->geoms[pair[1].second].carrier == second->carrier;
        pair->run = (uint16_t)(1 + (goes_on ? pair[1].run : 0));
    }
}

Geoms geoms_gather(Scope *scope, const Participant *participants, int participant_count, const Solid *solids,
                   int solid_count) {
    Geoms all = {.participant_count = participant_count};
    bool has_ground = false, has_things = false;
    for (int s = 0; s < solid_count; s++)
        *(solids[s].is_ground ? &has_ground : &has_things) = true;
    for (int p = 0; p < participant_count; p++)
        has_things |= participants[p].is_thing;
    for (int p = 0; p < participant_count; p++)
        add_participant(scope, &all, &participants[p], p, has_ground, has_things);
    int on_participants = all.count;
    for (int s = 0; s < solid_count; s++)
        add_geom(scope, &all,
                 (Geom){solids[s].collider, &WORLD, &solids[s].frame, &solids[s].velocity, &solids[s], s, -1,
                        false});
    bool repeats[MOST_GEOMS];
    for (int i = 0; i < all.count; i++)
        repeats[i] = repeats_earlier(&all, &all.geoms[i]);
    for (int i = 0; i < on_participants; i++)
        for (int k = i + 1; k < all.count; k++)
            if (may_touch(participants, &all.geoms[i], &all.geoms[k], repeats[i] || repeats[k]))
                *APPEND(scope, all.pairs, all.pair_count) = (GeomPair){(uint16_t)i, (uint16_t)k, 0};
    count_runs(&all);
    return all;
}
