// How far apart two colliders are. Contact needs only overlaps, but a plan must keep its distance.
#pragma once

#include "body/model/collider.h"

// A collider with its own frame in the world.
typedef struct {
    const Collider *collider;
    Frame frame;
} PlacedCollider;

typedef struct {
    double distance; // m, negative in an overlap
    Vec3 point;      // m, on the first one's axis
    Vec3 normal;     // the way in which the first would get farthest from the second
} Separation;

// The first is a sphere or a capsule.
Separation colliders_separation(const PlacedCollider *first, const PlacedCollider *second);

// Of a sphere round its centre that holds it.
static inline double collider_bound(const Collider *collider) {
    Vec3 size = collider->size;
    return collider->kind == COLLIDER_PLANE ? INFINITY
           : collider->kind == COLLIDER_BOX ? vec_length(size)
                                            : size.x + size.z;
}
