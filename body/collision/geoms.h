// The geoms of one island, which are its colliders where they are carried, and the pairs of them that are
// tested.
#pragma once

#include "body/skeleton/skeleton.h"

enum { MOST_GEOMS = 4096 };

// A shape that moves as its owner says, and that no force moves.
typedef struct {
    Collider collider; // in `frame`. The ground's friction, if stated, holds for all that touches it.
    Frame frame;
    Spatial velocity;
    bool is_ground, absent;
} Solid;

// An articulated body, as contact sees it.
typedef struct {
    const Pose *pose;
    ContactMode mode;
    bool is_thing; // so effectors' spheres meet it
} Participant;

typedef struct {
    Collider collider;
    const Frame *frame;      // of the bone or the solid that carries it
    const Spatial *velocity; // the same
    const Solid *solid;      // NULL on a participant
    int owner;               // a participant, or a solid
    int effector;            // whose sphere it is, or -1
    bool moves;              // whether forces move it
} Geom;

typedef struct {
    uint16_t first, second; // the first is on a participant
} GeomPair;

typedef struct {
    Geom *geoms;     // [count]
    GeomPair *pairs; // [pair_count]
    int count, pair_count;
} Geoms;

// The poses and the solids must outlast it.
Geoms geoms_gather(Scope *scope, const Participant *participants, int participant_count, const Solid *solids,
                   int solid_count);
// Whether two colliders of one body may touch.
bool colliders_meet(const Skeleton *skeleton, const Collider *first, const Collider *second);

// A plane that never moves, whether it is the ground or a body's own.
static inline bool geom_is_floor(const Geom *geom) {
    return geom->solid ? geom->solid->is_ground : !geom->moves && geom->collider.kind == COLLIDER_PLANE;
}
