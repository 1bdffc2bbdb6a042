// The shapes by which a body touches itself, other bodies, things and the ground.
#pragma once

#include "base/scope.h"
#include "base/vec.h"

enum { MOST_COLLIDERS = 1000 };
#define STIFFEST 1e13 // Pa

typedef enum { COLLIDER_SPHERE, COLLIDER_CAPSULE, COLLIDER_BOX, COLLIDER_PLANE } ColliderKind;
#define COLLIDER_KINDS "sphere", "capsule", "box", "plane"

// Under OpenSim's meanings for Hunt and Crossley's law. A NAN takes the value of the other surface in the
// contact, or else the usual one.
typedef struct {
    double stiffness;        // Pa, the plane-strain modulus
    double dissipation;      // s/m
    double friction;         // static
    double transition_speed; // m/s of slip at which static friction peaks; 0 for friction that sticks
    double dynamic_friction; // only with a transition speed
    double viscous_friction; // s/m; the same
} ContactMaterial;

#define MATERIAL_UNSTATED ((ContactMaterial){NAN, NAN, NAN, NAN, NAN, NAN})

typedef struct {
    const char *name;
    Place place;
    ColliderKind kind;
    int bone;
    Frame frame; // a capsule lies along its z, and a plane faces its y
    Vec3 size;   // m: a box's half sizes; else the radius in x, and half a capsule's axis in z
    ContactMaterial material;
    // Within its own body, a collider meets all groups but the listed ones, or else only those.
    int group;   // or -1
    int *listed; // [listed_count]
    int listed_count;
    bool meets_only_listed;
} Collider;

// What makes contact. With the second, colliders do nothing; the effectors' spheres meet things in any case.
typedef enum { CONTACT_ALL, CONTACT_EFFECTORS } ContactMode;
#define CONTACT_MODES WORDS("all", "effectors")

static inline Collider collider_sphere(int bone, Vec3 centre, double radius) {
    return (Collider){.bone = bone,
                      .frame = {MAT3_IDENTITY, centre},
                      .size = {radius, 0, 0},
                      .material = MATERIAL_UNSTATED,
                      .group = -1};
}

// How far the collider reaches from its centre along a unit direction, which is given in its own axes.
static inline double collider_reach(const Collider *collider, Vec3 direction) {
    Vec3 size = collider->size;
    return collider->kind == COLLIDER_PLANE ? INFINITY
           : collider->kind == COLLIDER_BOX
               ? fabs(direction.x) * size.x + fabs(direction.y) * size.y + fabs(direction.z) * size.z
               : size.x + fabs(direction.z) * size.z;
}
