// Featherstone's spatial algebra. Everything is in world axes, about the world's origin.
#pragma once

#include "base/vec.h"

// A motion (angular and linear velocity) or a wrench (moment and force).
typedef struct {
    Vec3 angular, linear;
} Spatial;

typedef struct {
    double mass;
    Vec3 moment; // mass times centre of mass
    Mat3 tensor;
} Inertia;

static inline Spatial spatial_add(Spatial a, Spatial b) {
    return (Spatial){vec_add(a.angular, b.angular), vec_add(a.linear, b.linear)};
}
static inline Spatial spatial_scale(Spatial a, double s) {
    return (Spatial){vec_scale(a.angular, s), vec_scale(a.linear, s)};
}
// a + s b
static inline Spatial spatial_step(Spatial a, Spatial b, double s) {
    return spatial_add(a, spatial_scale(b, s));
}
// The power of a wrench on a motion.
static inline double spatial_dot(Spatial a, Spatial b) {
    return vec_dot(a.angular, b.angular) + vec_dot(a.linear, b.linear);
}
static inline Spatial motion_cross(Spatial v, Spatial motion) {
    return (Spatial){vec_cross(v.angular, motion.angular),
                     vec_add(vec_cross(v.angular, motion.linear), vec_cross(v.linear, motion.angular))};
}
static inline Spatial wrench_cross(Spatial v, Spatial wrench) {
    return (Spatial){vec_add(vec_cross(v.angular, wrench.angular), vec_cross(v.linear, wrench.linear)),
                     vec_cross(v.angular, wrench.linear)};
}
static inline Spatial wrench_at(Vec3 point, Vec3 force) {
    return (Spatial){vec_cross(point, force), force};
}
// The same wrench or momentum, with its moment about `point`.
static inline Spatial wrench_about(Spatial wrench, Vec3 point) {
    return (Spatial){vec_sub(wrench.angular, vec_cross(point, wrench.linear)), wrench.linear};
}
static inline Vec3 velocity_at(Spatial motion, Vec3 point) {
    return vec_add(motion.linear, vec_cross(motion.angular, point));
}

// The tensor that a point mass adds about an origin `offset` away.
static inline Mat3 parallel_axis(double mass, Vec3 offset) {
    double polar = mass * vec_dot(offset, offset);
    return mat_add(mat_diagonal(vec3(polar, polar, polar)), mat_outer(offset, vec_scale(offset, -mass)));
}
// `centre`, and `tensor` about it, are given in `frame`.
static inline Inertia inertia_in_world(const Frame *frame, double mass, Vec3 centre, Mat3 tensor) {
    Vec3 at = frame_apply(frame, centre);
    Mat3 turned = mat_mul(mat_mul(frame->rotation, tensor), mat_transpose(frame->rotation));
    return (Inertia){mass, vec_scale(at, mass), mat_add(turned, parallel_axis(mass, at))};
}
static inline Inertia inertia_add(const Inertia *a, const Inertia *b) {
    return (Inertia){a->mass + b->mass, vec_add(a->moment, b->moment), mat_add(a->tensor, b->tensor)};
}
static inline Spatial inertia_apply(const Inertia *inertia, Spatial motion) {
    return (Spatial){
        vec_add(mat_apply(&inertia->tensor, motion.angular), vec_cross(inertia->moment, motion.linear)),
        vec_sub(vec_scale(motion.linear, inertia->mass), vec_cross(inertia->moment, motion.angular))};
}
