#include "control/swimming/habitat.h"

static const Collider WALL = {.kind = COLLIDER_PLANE}, POINT = {.kind = COLLIDER_SPHERE};
// In body lengths: a mass is held this far from an obstacle, which leaves room for the skin; and it gets
// a barrier this much before it could need one.
static const double SKIN = 0.03, FORESIGHT = 0.1;
enum { STREWING_TRIES = 100 };

static PlacedCollider place_prop(const Prop *prop, Vec3 position) {
    return (PlacedCollider){&prop->shape, frame_mul((Frame){prop->orientation, position}, prop->shape.frame)};
}

void habitat_update(Habitat *habitat, double time) {
    const Environment *environment = habitat->environment;
    int count = 0;
    for (; habitat->tank.x > 0 && count < WALLS; count++) {
        Vec3 inward = vec_scale(vec_axis(count / 2), count % 2 ? -1 : 1),
             across = vec_axis((count / 2 + 1) % 3);
        habitat->obstacles[count] = (PlacedCollider){&WALL,
                                                     {{across, inward, vec_cross(across, inward)},
                                                      vec_scale(inward, -vec_at(habitat->tank, count / 2))}};
    }
    habitat->wall_count = count;
    for (const ThingSlot *slot = environment->things; slot < environment->things + environment->thing_count;
         slot++) {
        Thing thing = slot->scope ? prop_at(&slot->prop, time) : (Thing){0};
        if (thing.present && prop_is_solid(&slot->prop))
            habitat->obstacles[count++] = place_prop(&slot->prop, thing.position);
    }
    habitat->obstacle_count = count;
}

Separation habitat_separation(const Habitat *habitat, int obstacle, Vec3 point) {
    return colliders_separation(&(PlacedCollider){&POINT, {MAT3_IDENTITY, point}},
                                &habitat->obstacles[obstacle]);
}

double habitat_clearance(const Habitat *habitat, Vec3 point) {
    double least = INFINITY;
    for (int i = 0; i < habitat->obstacle_count; i++)
        least = fmin(least, habitat_separation(habitat, i, point).distance);
    return least;
}

// If no place has the margin, it takes the clearest.
void habitat_strew(Habitat *habitat, int morsel, double time) {
    const Feeding *feeding = &habitat->feeding;
    double clearest = -INFINITY;
    for (int i = 0; i < STREWING_TRIES && clearest < feeding->margin; i++) {
        Vec3 at = feeding->centre;
        for (int axis = 0; axis < 3; axis++)
            at = vec_step(at, vec_axis(axis),
                          vec_at(feeding->reach, axis) * random_between(&habitat->random, -1, 1));
        double clearance = habitat_clearance(habitat, at);
        if (clearance > clearest)
            habitat->morsels[morsel] = (Morsel){at, time};
        clearest = fmax(clearest, clearance);
    }
}

Vec3 habitat_near_side(const Habitat *habitat, int thing, Vec3 position, Vec3 from) {
    const Prop *prop = &habitat->environment->things[thing].prop;
    PlacedCollider solid = place_prop(prop, position);
    Separation gap = colliders_separation(&(PlacedCollider){&POINT, {MAT3_IDENTITY, from}}, &solid);
    return prop_is_solid(prop) ? vec_step(from, gap.normal, SMALLEST_THING - gap.distance) : position;
}

bool habitat_hides(const Habitat *habitat, Vec3 from, Vec3 to) {
    for (const PlacedCollider *solid = habitat->obstacles + habitat->wall_count;
         solid < habitat->obstacles + habitat->obstacle_count; solid++) {
        Vec3 centre = solid->frame.origin;
        if (vec_distance(centre, vec_lerp(from, to, segment_share(from, to, centre))) >
            collider_bound(solid->collider))
            continue;
        Collider line = {.kind = COLLIDER_CAPSULE, .size.z = vec_distance(from, to) / 2};
        PlacedCollider placed = {
            &line, {.rotation.z = vec_unit(vec_sub(to, from)), .origin = vec_lerp(from, to, 0.5)}};
        if (colliders_separation(&placed, solid).distance < 0)
            return true;
    }
    return false;
}

// It takes the place of the mass's furthest barrier if all are in use.
static void add_barrier(SoftBundle *bundle, int lane, int mass, Vec3 normal, double gap) {
    Barrier *barriers = &bundle->barriers[MOST_BARRIERS * mass];
    Vec3 place = vecs_get(&bundle->places[mass], lane);
    int chosen = -1;
    double furthest = gap;
    for (int i = 0; i < MOST_BARRIERS && isfinite(furthest); i++) {
        Vec3 own = vecs_get(&barriers[i].normal, lane);
        double distance = vec_dot(own, own) > 0 ? vec_dot(own, place) - barriers[i].offset[lane] : INFINITY;
        chosen = distance > furthest ? i : chosen;
        furthest = fmax(furthest, distance);
    }
    if (chosen < 0)
        return;
    vecs_put(&barriers[chosen].normal, lane, normal);
    barriers[chosen].offset[lane] = (float)(vec_dot(normal, place) - gap);
    bundle->barrier_count = max_int(bundle->barrier_count, chosen + 1);
}

// Every obstacle is convex, so all of it lies behind the plane that touches it.
void habitat_bar(const Habitat *habitat, SoftBundle *bundle, int lane, double time) {
    const SoftBody *body = bundle->body;
    double reach = FORESIGHT * body->length + 2 * time * vec_length(vecs_get(&bundle->velocity, lane));
    for (int i = 0; i < habitat->obstacle_count; i++) {
        if (habitat_separation(habitat, i, bundle->origins[lane]).distance > 1.2 * body->radius + reach)
            continue;
        for (int m = 0; m < body->mass_count; m++) {
            Separation from = habitat_separation(habitat, i, soft_bundle_mass(bundle, lane, m));
            if (from.distance < reach + time * vec_length(vecs_get(&bundle->velocities[m], lane)))
                add_barrier(bundle, lane, m, from.normal, from.distance - SKIN * body->length);
        }
    }
}
