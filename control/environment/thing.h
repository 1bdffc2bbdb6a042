// Things that agents see and touch.
#pragma once

#include "base/spatial.h"
#include "body/model/body.h"

#define SMALLEST_THING 1e-3 // m
#define LIGHTEST_THING 1e-3 // kg
#define HEAVIEST_THING 1e6  // kg
#define FASTEST_THING 100.0 // m/s

// A thing at one moment.
typedef struct {
    bool present;
    Vec3 position; // m
    Vec3 velocity; // m/s
    double salience;
    Quat turn;
    double radius; // m, if it is a solid sphere; else 0
} Thing;

// What a thing is, and how it moves. Without mass it drifts from `from` while it is there, and sways about
// that line. With mass it starts at `from`, and forces move it. A plane is a ground.
typedef struct {
    Vec3 from;      // m
    Vec3 velocity;  // m/s
    Vec3 spin;      // rad/s, only with mass
    Vec3 sway;      // m
    Vec3 phase;     // rad
    double period;  // s
    double appears; // s
    double leaves;  // s
    double salience;
    Collider shape; // of size 0 unless it is solid; its name is the thing's
    Mat3 orientation;
    double mass;  // kg
    Vec3 gravity; // m/s²
} Prop;

// A point at the origin, under the usual gravity, that is always there.
static inline Prop prop_create(void) {
    Prop prop = {.leaves = INFINITY,
                 .salience = 1,
                 .shape = collider_sphere(GROUND, vec3(0, 0, 0), 0),
                 .orientation = MAT3_IDENTITY,
                 .gravity = {0, -STANDARD_GRAVITY, 0}};
    prop.shape.name = "thing";
    return prop;
}
static inline bool prop_is_ground(const Prop *prop) {
    return prop->shape.kind == COLLIDER_PLANE;
}
static inline bool prop_is_solid(const Prop *prop) {
    return prop->shape.size.x > 0 || prop_is_ground(prop);
}
// It stands along the thing's y, and `length` is from tip to tip.
void prop_make_capsule(Prop *prop, double radius, double length);
void prop_make_box(Prop *prop, Vec3 sizes);
// As if it had no mass.
Thing prop_at(const Prop *prop, double time);
