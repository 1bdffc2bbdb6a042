#include "body/model/separation.h"

enum { BISECTIONS = 12 };

static Separation from_box(Vec3 half, Vec3 point) {
    Vec3 outside = {point.x - clamp(point.x, -half.x, half.x), point.y - clamp(point.y, -half.y, half.y),
                    point.z - clamp(point.z, -half.z, half.z)};
    if (vec_length(outside) > 0)
        return (Separation){vec_length(outside), .normal = vec_unit(outside)};
    Separation nearest = {.distance = -INFINITY};
    for (int i = 0; i < 3; i++)
        if (fabs(vec_at(point, i)) - vec_at(half, i) > nearest.distance)
            nearest = (Separation){fabs(vec_at(point, i)) - vec_at(half, i),
                                   .normal = vec_scale(vec_axis(i), copysign(1, vec_at(point, i)))};
    return nearest;
}

// The signed distance of a point, and its gradient, in the collider's axes.
static Separation from_collider(const Collider *collider, Vec3 point) {
    Vec3 size = collider->size;
    if (collider->kind == COLLIDER_PLANE)
        return (Separation){point.y, .normal = vec_axis(1)};
    if (collider->kind == COLLIDER_BOX)
        return from_box(size, point);
    Vec3 out = {point.x, point.y, point.z - clamp(point.z, -size.z, size.z)};
    double length = vec_length(out);
    return (Separation){length - size.x, .normal = length > 0 ? vec_scale(out, 1 / length) : vec_axis(0)};
}

// The signed distance from a convex shape is convex along the capsule's axis, so its slope leads to the
// least.
Separation colliders_separation(const PlacedCollider *first, const PlacedCollider *second) {
    Vec3 centre = frame_unapply(&second->frame, first->frame.origin),
         axis = mat_unapply(&second->frame.rotation, first->frame.rotation.z);
    double along = 0, step = first->collider->size.z / 2;
    Separation found = from_collider(second->collider, centre);
    for (int i = 0; i < BISECTIONS && step > 0; i++, step /= 2) {
        along -= copysign(step, vec_dot(found.normal, axis));
        found = from_collider(second->collider, vec_step(centre, axis, along));
    }
    return (Separation){found.distance - first->collider->size.x,
                        vec_step(first->frame.origin, first->frame.rotation.z, along),
                        mat_apply(&second->frame.rotation, found.normal)};
}
