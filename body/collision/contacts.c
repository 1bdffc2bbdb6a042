#include "body/collision/contacts.h"

#include <ode/ode.h>
#include <pthread.h>

// Two boxes may touch at eight points, and two shapes of other kinds at fewer.
enum { MOST_POINTS = 8, SPARE_CONTACTS = 64 };

// A surface where it is now.
struct Placed {
    dGeomID ode;
    Frame frame;
    Vec3 extent;  // m, half the size of the box round it in world axes
    bool current; // whether ODE has it at `frame`
};
typedef struct Placed Placed;

// The box round all of a participant's geoms, in world axes.
struct Bounds {
    Vec3 low, high;
};
typedef struct Bounds Bounds;

static void start_once(void) {
    dInitODE2(0);
}

void ode_start(void) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_once);
}

static dGeomID create_geom(const Collider *collider) {
    Vec3 size = collider->size;
    switch (collider->kind) {
    case COLLIDER_SPHERE:
        return dCreateSphere(NULL, size.x);
    case COLLIDER_CAPSULE:
        return dCreateCapsule(NULL, size.x, 2 * size.z);
    case COLLIDER_BOX:
        return dCreateBox(NULL, 2 * size.x, 2 * size.y, 2 * size.z);
    default:
        return dCreatePlane(NULL, 0, 1, 0, 0);
    }
}

static void release_geoms(void *resource) {
    const Contacts *contacts = resource;
    for (int i = 0; i < contacts->geoms.count && contacts->placed[i].ode; i++)
        dGeomDestroy(contacts->placed[i].ode);
}

Contacts *contacts_create(Scope *scope, Geoms geoms) {
    Contacts *contacts = NEW(scope, Contacts, 1);
    if (!geoms.pair_count)
        return contacts;
    int capacity = min_int(MOST_POINTS * geoms.pair_count, SPARE_CONTACTS + MOST_POINTS * geoms.count);
    *contacts = (Contacts){.geoms = geoms,
                           .list = NEW(scope, Contact, capacity),
                           .capacity = capacity,
                           .before = NEW(scope, Contact, capacity),
                           .placed = NEW(scope, Placed, geoms.count),
                           .bounds = NEW(scope, Bounds, geoms.participant_count)};
    ode_start();
    scope_defer(scope, release_geoms, contacts);
    for (int i = 0; i < geoms.count; i++)
        contacts->placed[i].ode = create_geom(&geoms.geoms[i].collider);
    return contacts;
}

// An absent geom gets an extent that nothing overlaps.
static void place(Placed *placed, const Geom *geom) {
    const Collider *collider = &geom->collider;
    placed->frame =
        collider->kind == COLLIDER_SPHERE
            ? (Frame){MAT3_IDENTITY,
                      frame_apply(&geom->carrier->frame, frame_apply(geom->frame, collider->frame.origin))}
            : geom_frame(geom);
    Mat3 axes = mat_transpose(placed->frame.rotation);
    placed->extent = vec3(collider_reach(collider, axes.x), collider_reach(collider, axes.y),
                          collider_reach(collider, axes.z));
    placed->extent.y = (geom->solid ? geom->solid->absent : geom->carrier->absent) ? NAN : placed->extent.y;
    placed->current = false;
}

static bool boxes_overlap(const Placed *a, const Placed *b) {
    Vec3 apart = vec_sub(a->frame.origin, b->frame.origin), room = vec_add(a->extent, b->extent);
    return fabs(apart.y) < room.y && fabs(apart.z) < room.z && fabs(apart.x) < room.x;
}

static void find_bounds(Contacts *contacts) {
    const Geoms *geoms = &contacts->geoms;
    for (int p = 0; p < geoms->participant_count; p++)
        contacts->bounds[p] = (Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < geoms->count && !geoms->geoms[i].solid; i++) {
        Bounds *b = &contacts->bounds[geoms->geoms[i].owner];
        const Placed *placed = &contacts->placed[i];
        Vec3 low = vec_sub(placed->frame.origin, placed->extent),
             high = vec_add(placed->frame.origin, placed->extent);
        *b = (Bounds){{fmin(b->low.x, low.x), fmin(b->low.y, low.y), fmin(b->low.z, low.z)},
                      {fmax(b->high.x, high.x), fmax(b->high.y, high.y), fmax(b->high.z, high.z)}};
    }
}

static bool reaches_bounds(const Placed *placed, const Bounds *b) {
    Vec3 low = vec_sub(placed->frame.origin, placed->extent),
         high = vec_add(placed->frame.origin, placed->extent);
    return low.x < b->high.x && high.x > b->low.x && low.z < b->high.z && high.z > b->low.z &&
           low.y < b->high.y && high.y > b->low.y;
}

static bool reaches_plane(const Placed *placed, const Collider *collider, const Placed *plane) {
    Vec3 normal = plane->frame.rotation.y;
    return vec_dot(vec_sub(placed->frame.origin, plane->frame.origin), normal) <
           collider_reach(collider, mat_unapply(&placed->frame.rotation, normal));
}

static dGeomID geom_of(Placed *placed, ColliderKind kind) {
    const Mat3 *r = &placed->frame.rotation;
    Vec3 at = placed->frame.origin;
    if (!placed->current && kind == COLLIDER_PLANE) {
        dGeomPlaneSetParams(placed->ode, r->y.x, r->y.y, r->y.z, vec_dot(r->y, at));
    } else if (!placed->current) {
        dGeomSetPosition(placed->ode, at.x, at.y, at.z);
        dGeomSetRotation(placed->ode, (dMatrix3){r->x.x, r->y.x, r->z.x, 0, r->x.y, r->y.y, r->z.y, 0, r->x.z,
                                                 r->y.z, r->z.z, 0});
    }
    placed->current = true;
    return placed->ode;
}

// Returns how many points it has put in `found`.
static int collide(Contacts *contacts, GeomPair pair, Contact found[MOST_POINTS]) {
    Placed *a = &contacts->placed[pair.first], *b = &contacts->placed[pair.second];
    const Collider *first = &contacts->geoms.geoms[pair.first].collider,
                   *second = &contacts->geoms.geoms[pair.second].collider;
    // Against a plane ODE gives the deepest point, which lies half the depth beyond the overlap's middle.
    double beyond = 0.5 * ((second->kind == COLLIDER_PLANE) - (first->kind == COLLIDER_PLANE));
    if (beyond != 0 && !(beyond > 0 ? reaches_plane(a, first, b) : reaches_plane(b, second, a)))
        return 0;
    dContactGeom points[MOST_POINTS];
    int count =
        dCollide(geom_of(a, first->kind), geom_of(b, second->kind), MOST_POINTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        Vec3 normal = vec_from(points[i].normal);
        found[i] = (Contact){.point = vec_step(vec_from(points[i].pos), normal, beyond * points[i].depth),
                             .normal = normal,
                             .depth = fmax(0, points[i].depth)};
    }
    return count;
}

static const Contact *nearest_contact(const Contact *among, int count, Vec3 point) {
    const Contact *nearest = among;
    for (int i = 1; i < count; i++)
        if (vec_distance(among[i].point, point) < vec_distance(nearest->point, point))
            nearest = &among[i];
    return nearest;
}

ContactLaw contacts_law(const Contacts *contacts, const Contact *contact) {
    const Geom *first = contact_geom(contacts, contact, 0), *second = contact_geom(contacts, contact, 1);
    return contact_law(&first->collider, &second->collider,
                       second->solid && second->solid->is_ground ? second->collider.material.friction : NAN);
}

// Each of a pair's earlier points hands its force on to the nearest new one.
static void carry_over(const Contacts *contacts, const Contact *before, int before_count, Contact *found,
                       int count) {
    ContactLaw law = before_count ? before->law : contacts_law(contacts, found);
    for (int i = 0; i < count; i++)
        found[i].law = law;
    for (int i = 0; i < before_count; i++) {
        Contact *heir = &found[nearest_contact(found, count, before[i].point) - found];
        heir->force = vec_add(heir->force, before[i].force);
    }
}

bool contacts_find(Contacts *contacts) {
    const Geoms *geoms = &contacts->geoms;
    Contact *before = contacts->list, *before_end = before + contacts->count;
    contacts->list = contacts->before;
    contacts->before = before;
    contacts->count = 0;
    for (int i = 0; i < geoms->count; i++)
        place(&contacts->placed[i], &geoms->geoms[i]);
    if (geoms->participant_count > 1)
        find_bounds(contacts);
    for (int p = 0; p < geoms->pair_count; p++) {
        GeomPair pair = geoms->pairs[p];
        if (pair.run && !reaches_bounds(&contacts->placed[pair.first],
                                        &contacts->bounds[geoms->geoms[pair.second].owner])) {
            p += pair.run - 1;
            continue;
        }
        Contact found[MOST_POINTS];
        int count = boxes_overlap(&contacts->placed[pair.first], &contacts->placed[pair.second])
                        ? collide(contacts, pair, found)
                        : 0;
        if (!count)
            continue;
        if (contacts->count + count > contacts->capacity)
            return false;
        Contact *added = &contacts->list[contacts->count];
        for (int i = 0; i < count; i++) {
            added[i] = found[i];
            added[i].pair = p;
        }
        contacts->count += count;
        while (before < before_end && before->pair < p)
            before++;
        int before_count = 0;
        while (before + before_count < before_end && before[before_count].pair == p)
            before_count++;
        carry_over(contacts, before, before_count, added, count);
    }
    return true;
}
