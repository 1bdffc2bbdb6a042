#include "body/skeleton/floating.h"

#include "base/rigid.h"

// The rates of three angles are found as if their axes were at least this far from one plane.
static const double NEAREST_LOCK = 1e-3;

static bool is_restrained(const Body *body, int c) {
    bool restrained = body->coordinates[c].stiffness > 0 || body->coordinates[c].damping > 0;
    for (int i = 0; i < body->stop_count; i++)
        restrained |= body->stops[i].coordinate == c;
    for (int i = 0; i < body->coupled_stop_count; i++)
        for (int k = 0; k < body->coupled_stops[i].count; k++)
            restrained |= body->coupled_stops[i].coordinates[k] == c;
    return restrained;
}

static bool moves_alone(const Skeleton *skeleton, int mobility) {
    for (int m = 0; m < skeleton->mobility_count; m++)
        if (m != mobility && skeleton->mobilities[m].dof == skeleton->mobilities[mobility].dof)
            return false;
    return true;
}

static Mat3 joint_axes(const Bone *bone, int first) {
    return (Mat3){bone->axes[first].direction, bone->axes[first + 1].direction,
                  bone->axes[first + 2].direction};
}

static bool floats(const Skeleton *skeleton, int b) {
    const Body *body = skeleton->body;
    const Bone *bone = &body->bones[b];
    const Link *link = &skeleton->links[b];
    if (bone->axis_count != 6 || link->mobility_count != 6 ||
        skeleton->links[bone->parent].last_mobility >= 0)
        return false;
    for (int a = 0; a < 6; a++) {
        const Driven *amount = &bone->axes[a].amount;
        if (bone->axes[a].slides != (a < 3) || amount->function.kind != FUNCTION_LINEAR ||
            amount->function.slope != 1 || amount->function.intercept != 0 ||
            !coordinate_is_free(&body->coordinates[amount->coordinate]) ||
            !moves_alone(skeleton, link->first_mobility + a) ||
            (a >= 3 && is_restrained(body, amount->coordinate)))
            return false;
    }
    // Unit axes are at right angles if they span a unit volume.
    return fabs(mat_determinant(joint_axes(bone, 0))) > 1 - 1e-12 &&
           fabs(mat_determinant(joint_axes(bone, 3))) > 1 - 1e-12;
}

void skeleton_find_bases(Scope *scope, Skeleton *skeleton) {
    for (int b = 1; b < skeleton->bone_count; b++) {
        Link *link = &skeleton->links[b];
        link->base = skeleton->links[skeleton->body->bones[b].parent].base;
        if (floats(skeleton, b)) {
            link->base = skeleton->base_count;
            FloatingBase *base = APPEND(scope, skeleton->bases, skeleton->base_count);
            *base = (FloatingBase){.bone = b, .turn_axes = joint_axes(&skeleton->body->bones[b], 3)};
            for (int i = 0; i < 3; i++) {
                base->slide_dofs[i] = skeleton->mobilities[link->first_mobility + i].dof;
                base->turn_dofs[i] = skeleton->mobilities[link->first_mobility + 3 + i].dof;
            }
        }
        if (link->base >= 0)
            *APPEND(scope, skeleton->bases[link->base].bones, skeleton->bases[link->base].bone_count) = b;
    }
}

static Vec3 gather(const double *values, const int dofs[3]) {
    return vec3(values[dofs[0]], values[dofs[1]], values[dofs[2]]);
}

static void scatter(double *values, const int dofs[3], Vec3 v) {
    for (int i = 0; i < 3; i++)
        values[dofs[i]] = vec_at(v, i);
}

// Column i is the angular velocity, along the joint's axes at zero, for a unit rate of angle i.
static Mat3 rate_axes(const FloatingBase *base, Vec3 angles) {
    const Mat3 *axes = &base->turn_axes;
    Quat first = quat_about(axes->x, angles.x), second = quat_mul(first, quat_about(axes->y, angles.y));
    return (Mat3){vec_axis(0), mat_unapply(axes, quat_apply(first, axes->y)),
                  mat_unapply(axes, quat_apply(second, axes->z))};
}

void pose_float(Scope *scope, Pose *pose) {
    if (!pose->skeleton->base_count)
        return;
    pose->orientations = NEW(scope, Quat, pose->skeleton->base_count);
    pose_set_rates(pose, pose->q, NULL);
}

void pose_set_rates(Pose *pose, const double *q, const double *rates) {
    const Skeleton *skeleton = pose->skeleton;
    for (int d = 0; d < skeleton->dof_count; d++)
        pose->speed[d] = rates ? rates[d] : 0;
    for (int i = 0; i < skeleton->base_count && pose->orientations; i++) {
        const FloatingBase *base = &skeleton->bases[i];
        Vec3 angles = gather(q, base->turn_dofs);
        pose->orientations[i] = QUAT_IDENTITY;
        for (int k = 0; k < 3; k++)
            pose->orientations[i] = quat_mul(pose->orientations[i],
                                             quat_about(mat_column(&base->turn_axes, k), vec_at(angles, k)));
        Mat3 axes = rate_axes(base, angles);
        scatter(pose->speed, base->turn_dofs, mat_apply(&axes, gather(pose->speed, base->turn_dofs)));
    }
    pose_set(pose, q, pose->speed);
}

void pose_get_rates(const Pose *pose, double *rates) {
    const Skeleton *skeleton = pose->skeleton;
    for (int d = 0; d < skeleton->dof_count; d++)
        rates[d] = pose->speed[d];
    for (int i = 0; i < skeleton->base_count && pose->orientations; i++) {
        const FloatingBase *base = &skeleton->bases[i];
        Vec3 angles = gather(pose->q, base->turn_dofs);
        angles.y += fabs(cos(angles.y)) < NEAREST_LOCK ? 2 * NEAREST_LOCK : 0;
        Mat3 dual = mat_dual(rate_axes(base, angles));
        scatter(rates, base->turn_dofs, mat_unapply(&dual, gather(pose->speed, base->turn_dofs)));
    }
}

static Vec3 angles_near(Vec3 angles, Vec3 near) {
    return vec3(angle_near(angles.x, near.x), angle_near(angles.y, near.y), angle_near(angles.z, near.z));
}

// With the joint's axes as the columns of B, and s the sign of its determinant, Bᵀ R B = Rx(s a) Ry(s b) Rz(s
// c). The angles (a + π, π - b, c + π) give the same R.
static Vec3 read_angles(const FloatingBase *base, Quat orientation, Vec3 near) {
    Mat3 turned =
        mat_mul(mat_transpose(base->turn_axes), mat_mul(rotation_from_quat(orientation), base->turn_axes));
    Vec3 angles = vec_scale(rotation_to_xyz(turned), copysign(1, mat_determinant(base->turn_axes)));
    Vec3 first = angles_near(angles, near),
         second = angles_near(vec3(angles.x + M_PI, M_PI - angles.y, angles.z + M_PI), near);
    return vec_distance(first, near) <= vec_distance(second, near) ? first : second;
}

void pose_turn_bases(Pose *pose, const double *last_q, double timestep) {
    for (int i = 0; i < pose->skeleton->base_count; i++) {
        const FloatingBase *base = &pose->skeleton->bases[i];
        Vec3 spin = mat_apply(&base->turn_axes, gather(pose->speed, base->turn_dofs));
        Quat *orientation = &pose->orientations[i];
        *orientation = quat_unit(quat_mul(quat_from_vector(vec_scale(spin, timestep)), *orientation));
        scatter(pose->q, base->turn_dofs, read_angles(base, *orientation, gather(last_q, base->turn_dofs)));
    }
}

// Sums about the base's own origin, which keeps precision far from the world's.
typedef struct {
    Vec3 origin;
    Inertia inertia;
    Spatial momentum;
} MassSum;

static void add_mass(MassSum *sum, const Pose *pose, int bone, double mass, Vec3 centre, Mat3 tensor) {
    Frame frame = {pose->frames[bone].rotation, vec_sub(pose->frames[bone].origin, sum->origin)};
    Inertia inertia = inertia_in_world(&frame, mass, centre, tensor);
    Spatial velocity = {pose->velocities[bone].angular, velocity_at(pose->velocities[bone], sum->origin)};
    sum->inertia = inertia_add(&sum->inertia, &inertia);
    sum->momentum = spatial_add(sum->momentum, inertia_apply(&inertia, velocity));
}

Centroid base_centroid(const Pose *pose, const FloatingBase *base, const double *held) {
    const Skeleton *skeleton = pose->skeleton;
    const Body *body = skeleton->body;
    MassSum sum = {.origin = pose->frames[base->bone].origin};
    for (int i = 0; i < base->bone_count; i++) {
        const Bone *bone = &body->bones[base->bones[i]];
        add_mass(&sum, pose, base->bones[i], bone->mass, bone->centre, bone->inertia);
    }
    for (int e = 0; e < body->effector_names.count; e++)
        if (held[e] > 0 && skeleton->links[body->effectors[e].bone].base == skeleton->links[base->bone].base)
            add_mass(&sum, pose, body->effectors[e].bone, held[e], body->effectors[e].point, (Mat3){0});
    double mass = sum.inertia.mass;
    Vec3 offset = vec_scale(sum.inertia.moment, 1 / mass);
    return (Centroid){mass, vec_add(sum.origin, offset),
                      mat_add(sum.inertia.tensor, parallel_axis(-mass, offset)),
                      wrench_about(sum.momentum, offset)};
}

static Vec3 pivot_of(const Pose *pose, const FloatingBase *base) {
    return frame_apply(&pose->frames[base->bone], pose->skeleton->body->bones[base->bone].in_bone.origin);
}

Spatial base_outside_wrench(const Pose *pose, const FloatingBase *base, const Spatial *wrenches,
                            const double *torques, Vec3 centre) {
    const Spatial *motions = &pose->motions[pose->skeleton->links[base->bone].first_mobility];
    Spatial sum = {0};
    for (int i = 0; i < base->bone_count; i++)
        sum = spatial_add(sum, wrenches[base->bones[i]]);
    for (int i = 0; i < 3; i++) {
        sum = spatial_step(sum, wrench_at(pivot_of(pose, base), motions[i].linear),
                           torques[base->slide_dofs[i]]);
        sum.angular = vec_step(sum.angular, motions[3 + i].angular, torques[base->turn_dofs[i]]);
    }
    return wrench_about(sum, centre);
}

Spatial base_set_momentum(Pose *pose, const FloatingBase *base, const Centroid *now, Spatial momentum) {
    const Spatial *motions = &pose->motions[pose->skeleton->links[base->bone].first_mobility];
    Spatial missing = spatial_step(momentum, now->momentum, -1);
    Mat3 inverse = mat_dual(now->inertia);
    Vec3 spin = mat_apply(&inverse, missing.angular);
    spin = isfinite(vec_dot(spin, spin)) ? spin : vec3(0, 0, 0); // all its mass is in one line
    Spatial added = {spin, vec_step(vec_cross(now->centre, spin), missing.linear, 1 / now->mass)};
    Vec3 velocity = velocity_at(added, pivot_of(pose, base));
    for (int i = 0; i < 3; i++) {
        pose->speed[base->slide_dofs[i]] += vec_dot(motions[i].linear, velocity);
        pose->speed[base->turn_dofs[i]] += vec_dot(motions[3 + i].angular, spin);
    }
    return added;
}
