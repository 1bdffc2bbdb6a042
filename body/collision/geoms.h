// The geoms of one island, which are its colliders where they are carried, and the pairs of them that are
// tested.
#pragma once

#include "body/skeleton/self_contact.h"

enum { MOST_GEOMS = 4096 };

// A shape that moves as its owner says, and that no force moves.
typedef struct {
    Collider collider; // in `frame`. The ground's friction, if stated, holds for all that touches it.
    Frame frame;
    Spatial velocity;
    bool is_ground, absent;
    const bool *meets; // [bone_count], of the one body in its island; NULL for all
} Solid;

// Where a body's own axes are in the world.
typedef struct {
    Frame frame;
    Spatial velocity;
    bool absent; // nothing meets the body
} Carrier;

// An articulated body, as contact sees it.
typedef struct {
    const Pose *pose;
    const Carrier *carrier;
    ContactMode mode;
    bool is_thing; // so effectors' spheres meet it
} Participant;

typedef struct {
    Collider collider;
    const Carrier *carrier;
    const Frame *frame;      // of the bone or the solid that it is on, in the carrier's axes
    const Spatial *velocity; // the same
    const Solid *solid;      // NULL on a participant
    int owner;               // a participant, or a solid
    int effector;            // whose sphere it is, or -1
    bool moves;              // whether forces move it
} Geom;

typedef struct {
    uint16_t first; // on a participant
    uint16_t second;
    uint16_t
        run; // how many pairs from this one on set the same geom against the same other participant; or 0
} GeomPair;

typedef struct {
    Geom *geoms;     // [count]
    GeomPair *pairs; // [pair_count]
    int count, pair_count, participant_count;
} Geoms;

// The poses and the solids must outlast it.
Geoms geoms_gather(Scope *scope, const Participant *participants, int participant_count, const Solid *solids,
                   int solid_count);

// A plane that never moves, whether it is the ground or a body's own.
static inline bool geom_is_floor(const Geom *geom) {
    return geom->solid ? geom->solid->is_ground : !geom->moves && geom->collider.kind == COLLIDER_PLANE;
}

// The collider's own frame, in the world.
static inline Frame geom_frame(const Geom *geom) {
    return frame_mul(geom->carrier->frame, frame_mul(*geom->frame, geom->collider.frame));
}

// Of a point in the world that moves with it.
static inline Vec3 geom_velocity(const Geom *geom, Vec3 point) {
    const Carrier *carrier = geom->carrier;
    return vec_add(velocity_at(carrier->velocity, point),
                   mat_apply(&carrier->frame.rotation,
                             velocity_at(*geom->velocity, frame_unapply(&carrier->frame, point))));
}

// The wrench of a force at a point in the world, in the axes of the geom's own body.
static inline Spatial geom_wrench(const Geom *geom, Vec3 point, Vec3 force) {
    const Frame *frame = &geom->carrier->frame;
    return wrench_at(frame_unapply(frame, point), mat_unapply(&frame->rotation, force));
}
