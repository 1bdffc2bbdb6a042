#include "body/engine/rigid_thing.h"

// In the collider's axes, for a unit mass.
static Vec3 unit_moments(const Collider *shape) {
    Vec3 s = vec_times(shape->size, shape->size);
    if (shape->kind == COLLIDER_BOX)
        return vec_scale(vec3(s.y + s.z, s.x + s.z, s.x + s.y), 1.0 / 3);
    // A cylinder between two half spheres, whose centres of mass lie 3/8 of the radius beyond its ends.
    double radius = shape->size.x, half = shape->size.z, cylinder = half / (half + 2 * radius / 3),
           ends = 1 - cylinder;
    double across = cylinder * (s.x / 4 + s.z / 3) + ends * (0.4 * s.x + s.z + 0.75 * radius * half);
    return vec3(across, across, s.x * (cylinder / 2 + 0.4 * ends));
}

static Body *describe(Scope *scope, const Collider *shape, double mass, Vec3 gravity) {
    Body *body = body_create(scope, shape->place.file ? shape->place.file : shape->name);
    body->name = shape->name;
    body->gravity = gravity;
    Bone *bone = body_add_bone(scope, body, "thing", shape->place);
    bone->mass = mass;
    bone->inertia = inertia_in_world(&(Frame){shape->frame.rotation, {0, 0, 0}}, mass, vec3(0, 0, 0),
                                     mat_diagonal(vec_scale(unit_moments(shape), mass)))
                        .tensor;
    for (int a = 0; a < 6; a++) {
        *APPEND(scope, bone->axes, bone->axis_count) = (Axis){a < 3, vec_axis(a % 3), driven_by(a)};
        body_add_coordinate(scope, body, WORDS("tx", "ty", "tz", "rx", "ry", "rz")[a], shape->place)->slides =
            a < 3;
    }
    Collider *collider = body_add_collider(scope, body, shape->name, shape->place);
    *collider = *shape;
    collider->bone = THING_BONE;
    return body;
}

Simulation *rigid_thing_create(Scope *scope, const Collider *shape, double mass, Vec3 gravity) {
    return simulation_create(scope, model_compile(scope, describe(scope, shape, mass, gravity)),
                             ENGINE_JOINT_SPACE, DEFAULT_TIMESTEP);
}

void rigid_thing_place(Simulation *thing, Frame frame, Spatial motion) {
    Vec3 at = frame.origin, angles = rotation_to_xyz(frame.rotation), v = motion.linear,
         spin = motion.angular;
    thing->diverged = -1;
    simulation_place(thing, (double[]){at.x, at.y, at.z, angles.x, angles.y, angles.z}, NULL);
    pose_set(thing->pose, thing->pose->q, (double[]){v.x, v.y, v.z, spin.x, spin.y, spin.z});
}
