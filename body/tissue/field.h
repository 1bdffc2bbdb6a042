// Values on a regular grid. As a shape, a field is negative inside, and near its surface roughly the
// distance.
#pragma once

#include "body/import/mesh.h"

typedef struct {
    Vec3 low, high;
} Box;

#define BOX_EMPTY ((Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Box box_include(Box box, Vec3 p, double radius) {
    return (Box){
        {fmin(box.low.x, p.x - radius), fmin(box.low.y, p.y - radius), fmin(box.low.z, p.z - radius)},
        {fmax(box.high.x, p.x + radius), fmax(box.high.y, p.y + radius), fmax(box.high.z, p.z + radius)}};
}
static inline Box box_grow(Box box, double margin) {
    return box_include(box_include(box, box.low, margin), box.high, margin);
}
static inline Vec3 box_size(Box box) {
    return vec_sub(box.high, box.low);
}
static inline Vec3 box_centre(Box box) {
    return vec_lerp(box.low, box.high, 0.5);
}

typedef struct {
    Vec3 corner;
    double cell;
    int size[3], stride[3], count;
    float *values;
} Field;

// The grid points of a field that lie in a box, visited with `while (walk_next(&walk))`.
typedef struct {
    const Field *field;
    int low[3], high[3], place[3];
    int index; // into `values`
    Vec3 at;
} Walk;

Field field_create(Scope *scope, Box box, double cell, double value);
Box field_box(const Field *field);
Walk field_walk(const Field *field, Box box);
// Trilinear. Beyond the grid, the value at its edge.
double field_at(const Field *field, Vec3 point);
// By a Gaussian of this standard deviation.
void field_blur(Scope *scope, Field *field, double deviation);
// Unites the shape with a ball, as far as `margin` from the ball's surface.
void field_add_ball(Field *field, Vec3 centre, double radius, double margin);

// The surface of the shape's thickest piece, always a topological sphere: hollows are filled, and rings are
// cut where they are thinnest. The field is changed to match. The shape must not reach the two outermost
// layers.
Mesh field_contour(Scope *scope, Field *field);
// Coarsens a contour to even triangles, with edges of about `longest` where it is flat and shorter where
// curved.
Mesh field_remesh(Scope *scope, const Field *field, const Mesh *contour, double longest);

static inline bool walk_next(Walk *walk) {
    int *p = walk->place;
    for (int axis = 0; ++p[axis] > walk->high[axis]; axis++) {
        if (axis == 2)
            return false;
        p[axis] = walk->low[axis];
    }
    const Field *field = walk->field;
    walk->index = p[0] + p[1] * field->stride[1] + p[2] * field->stride[2];
    walk->at = vec_step(field->corner, vec3(p[0], p[1], p[2]), field->cell);
    return true;
}

// A union that is rounded where the two are within `width` of each other.
static inline double smooth_union(double a, double b, double width) {
    double overlap = width - fabs(a - b);
    return (a < b ? a : b) - (overlap > 0 ? overlap * overlap / (4 * width) : 0);
}
static inline double smooth_intersection(double a, double b, double width) {
    return -smooth_union(-a, -b, width);
}
