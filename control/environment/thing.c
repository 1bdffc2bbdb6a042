#include "control/environment/thing.h"

Thing prop_at(const Prop *prop, double time) {
    double rate = prop->period > 0 ? 2 * M_PI / prop->period : 0,
           age = clamp(time, prop->appears, prop->leaves) - prop->appears;
    Vec3 angle = vec_step(prop->phase, vec3(1, 1, 1), rate * time);
    return (Thing){.present = time >= prop->appears && time <= prop->leaves + 1e-9,
                   .position = vec_add(vec_step(prop->from, prop->velocity, age),
                                       vec_times(prop->sway, vec3(sin(angle.x), sin(angle.y), sin(angle.z)))),
                   .velocity =
                       vec_step(prop->velocity,
                                vec_times(prop->sway, vec3(cos(angle.x), cos(angle.y), cos(angle.z))), rate),
                   .turn = rotation_to_quat(prop->orientation),
                   .salience = prop->salience,
                   .radius = prop->shape.kind == COLLIDER_SPHERE ? prop->shape.size.x : 0};
}

void prop_make_capsule(Prop *prop, double radius, double length) {
    prop->shape.kind = COLLIDER_CAPSULE;
    prop->shape.frame.rotation = rotation_about(vec_axis(0), M_PI / 2);
    prop->shape.size = vec3(radius, 0, length / 2 - radius);
}

void prop_make_box(Prop *prop, Vec3 sizes) {
    prop->shape.kind = COLLIDER_BOX;
    prop->shape.size = vec_scale(sizes, 0.5);
}
