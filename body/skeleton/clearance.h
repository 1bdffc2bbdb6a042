// Where the limbs that carry hands come too near the rest of the body, or things.
#pragma once

#include "body/model/separation.h"
#include "body/skeleton/limbs.h"

enum { MOST_INTRUSIONS = 8 };

// A limb's shape that is nearer to another than the margin.
typedef struct {
    int bones[2]; // the limb's, and the other's; the ground for a thing
    Vec3 point;   // m
    Vec3 normal;  // the way in which the limb would get clear
    double depth; // m within the margin
} Intrusion;

// Things, in the body's axes.
typedef struct {
    const PlacedCollider *list; // [count]
    int count;
} Obstacles;

typedef struct {
    int limb, other;      // shapes
    double rest_distance; // m; no margin is greater, so that the rest pose is clear
} ShapePair;

typedef struct {
    Collider *shapes;       // [shape_count]: the body's colliders, and then its hands' spheres
    PlacedCollider *placed; // [shape_count], scratch
    Effectors *hands;       // [shape_count]: the hand whose own joints move it, or none
    int shape_count;
    ShapePair *pairs; // [pair_count]
    int pair_count;
    Obstacles obstacles; // the caller's, for as long as it plans
} Clearance;

// NULL if the body has no hands. A limb's boxes count as the capsules inside them, and its planes not at all.
Clearance *clearance_create(Scope *scope, const Skeleton *skeleton, const Limbs *limbs);
// Fills in the deepest intrusions of these hands' limbs, deepest first, and returns how many there are.
int clearance_check(Clearance *clearance, const Pose *pose, Effectors hands, double margin,
                    Intrusion found[MOST_INTRUSIONS]);
// The greatest depth with no margin, or 0.
double clearance_overlap(Clearance *clearance, const Pose *pose, Effectors hands);
