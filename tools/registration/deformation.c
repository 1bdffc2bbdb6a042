#include "tools/registration/deformation.h"

// A skin says less of the joints than bones do, so under one they keep closer to the body's own.
static const double TURN_SLACK = 2 * DEGREE, SHIFT_SLACK = 0.0015, SKIN_SHARE = 0.25;
static const double WIDEST_TURN = 1; // rad

Vec3 strain_mode(const Strain *strain, int mode, Vec3 point) {
    Vec3 arm = vec_sub(point, strain->centre);
    if (!mode)
        return arm;
    Vec3 a = mat_column(&strain->axes, mode % 3), b = mat_column(&strain->axes, (mode + 1) % 3);
    return mode <= 3 ? vec_scale(a, vec_dot(a, arm))
                     : vec_step(vec_scale(a, vec_dot(b, arm)), b, vec_dot(a, arm));
}

Vec3 deformed_shape(const BodyDeformation *d, int bone, Vec3 point) {
    Vec3 shape =
        vec_add(point, vec_add(radial_field_at(&d->warp, point), radial_field_at(&d->details[bone], point)));
    for (int mode = 0; mode < STRAINS; mode++) {
        shape = vec_step(shape, strain_mode(&d->whole, mode, point), d->whole.values[mode]);
        shape = vec_step(shape, strain_mode(&d->strains[bone], mode, point), d->strains[bone].values[mode]);
    }
    return shape;
}

Mat3 deformed_slopes(const BodyDeformation *d, int bone, Vec3 point, double step) {
    Vec3 columns[3];
    for (int i = 0; i < 3; i++)
        columns[i] = vec_scale(vec_sub(deformed_shape(d, bone, vec_step(point, vec_axis(i), step)),
                                       deformed_shape(d, bone, vec_step(point, vec_axis(i), -step))),
                               0.5 / step);
    return (Mat3){columns[0], columns[1], columns[2]};
}

static Mat3 every_way(double deviation) {
    return mat_diagonal(vec_scale(vec3(1, 1, 1), square(deviation)));
}

// A coordinate is expected to stray by a third of its range. A joint that is held, or that sets the whole
// body in the world, has no freedom: the ground's own move stands for that.
JointFreedom joint_freedom(const Pose *reference, int bone, bool under_skin) {
    const Skeleton *skeleton = reference->skeleton;
    const Link *link = &skeleton->links[bone];
    const Bone *own = &skeleton->body->bones[bone];
    double share = under_skin ? SKIN_SHARE : 1;
    JointFreedom joint = {.centre = frame_apply(&reference->frames[bone], own->in_bone.origin),
                          .turn_slack = every_way(share * TURN_SLACK),
                          .shift_slack = every_way(share * SHIFT_SLACK)};
    for (int m = link->first_mobility;
         m < link->first_mobility + link->mobility_count && own->parent != GROUND; m++) {
        const Coordinate *c = skeleton_coordinate(skeleton, skeleton->mobilities[m].dof);
        Spatial motion = spatial_scale(reference->motions[m], fmin((c->high - c->low) / 3, WIDEST_TURN));
        Vec3 shift = velocity_at(motion, joint.centre);
        joint.turn = mat_add(joint.turn, mat_outer(motion.angular, motion.angular));
        joint.shift = mat_add(joint.shift, mat_outer(shift, shift));
    }
    return joint;
}
