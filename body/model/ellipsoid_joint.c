#include "body/model/ellipsoid_joint.h"

static Axis wave(Scope *scope, Vec3 direction, int coordinate, double amplitude, double phase) {
    return (Axis){true, direction, {coordinate, function_sine(scope, amplitude, 1, phase, 0), false}};
}

static Axis turn(Vec3 direction, int coordinate, double ratio) {
    return (Axis){false, direction, {coordinate, function_linear(ratio, 0), false}};
}

void ellipsoid_joint_axes(Scope *scope, const EllipsoidJoint *joint, Axis axes[ELLIPSOID_AXES]) {
    const int *c = joint->coordinates;
    Vec3 u = joint->axes.x, v = joint->axes.y, w = joint->axes.z, radii = joint->radii;
    axes[0] = wave(scope, u, c[1], radii.x, 0);
    axes[1] = turn(u, c[0], -1);
    axes[2] = wave(scope, w, c[1], (radii.z - radii.y) / 2, M_PI / 2);
    axes[3] = turn(u, c[0], 2);
    axes[4] = wave(scope, w, c[1], (radii.z + radii.y) / 2, M_PI / 2);
    axes[5] = turn(v, c[1], 1);
    axes[6] = turn(w, c[2], 1);
}

// But for the rounding of a file.
static bool are_alike(const Axis *a, const Axis *b) {
    const Function *f = &a->amount.function, *g = &b->amount.function;
    return a->slides == b->slides && a->amount.coordinate == b->amount.coordinate && f->kind == g->kind &&
           vec_distance(a->direction, b->direction) < 1e-9 &&
           fabs(function_at(f, 0).value - function_at(g, 0).value) < 1e-9 &&
           fabs(function_at(f, 1).value - function_at(g, 1).value) < 1e-9;
}

bool ellipsoid_joint_find(Scope *scope, const Bone *bone, EllipsoidJoint *joint) {
    const Axis *axes = bone->axes;
    if (bone->axis_count < ELLIPSOID_AXES)
        return false;
    double difference = function_at(&axes[2].amount.function, 0).value,
           sum = function_at(&axes[4].amount.function, 0).value;
    *joint = (EllipsoidJoint){
        {axes[0].direction, axes[5].direction, axes[6].direction},
        {function_at(&axes[0].amount.function, M_PI / 2).value, sum - difference, sum + difference},
        {axes[1].amount.coordinate, axes[5].amount.coordinate, axes[6].amount.coordinate}};
    Axis expected[ELLIPSOID_AXES];
    ellipsoid_joint_axes(scope, joint, expected);
    for (int a = 0; a < ELLIPSOID_AXES; a++)
        if (!are_alike(&axes[a], &expected[a]))
            return false;
    return true;
}
