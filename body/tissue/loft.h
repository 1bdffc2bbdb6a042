// A solid wrapped around balls as a stack of convex slices, as a tape measure wraps a limb.
#pragma once

#include "body/tissue/field.h"

enum { LOFT_SIDES = 3 << 4 };

typedef struct {
    Vec3 at;
    double radius;
} Ball;

typedef struct {
    Frame frame; // slices are stacked along its z
    double spacing;
    int count;
    float (*reach)[LOFT_SIDES]; // [slice_count]: how far it extends in each direction
    float cosines[LOFT_SIDES], sines[LOFT_SIDES];
    Box box;
} Loft;

// Along the axis, the wrapping sinks between balls no more sharply than an arc of radius `stiffness`.
// There must be a ball.
Loft loft_create(Scope *scope, const Ball *balls, int count, Vec3 axis, double spacing, double stiffness);
Vec3 loft_slice_origin(const Loft *loft, int slice);
// A slice's perimeter over 2π.
double loft_radius(const Loft *loft, int slice);
void loft_thicken(Loft *loft, int slice, double by);
// Takes every slice part of the way to an oval of the same perimeter.
void loft_round(Loft *loft, double share);
// Roughly the distance within a slice; negative inside.
double loft_distance(const Loft *loft, Vec3 point);
