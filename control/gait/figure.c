#include "control/gait/figure.h"

static const GaitShape MAN = {
    0.855, {0, 0.93, 0}, {{0, 0, 0.087}, {0, 0, -0.087}}, {0.053, 0.133, 0.2, 0.075}};
static const double HEEL = 0.4,
                    TIP = 1.5; // behind the ankle and before it, as shares of the way to the toes' joint
// A joint keeps this far inside its range. About an axis that it lacks, it turns as far as any might.
static const double RANGE_MARGIN = 2 * DEGREE;
static const Vec3 USUAL_RANGE = {30 * DEGREE, 8 * DEGREE, 150 * DEGREE};

static double coordinate_at(const Skeleton *skeleton, int c, const double *q) {
    const Coordinate *coordinate = &skeleton->body->coordinates[c];
    return coordinate->leader < 0
               ? q[skeleton->dof_of[c]]
               : function_at(&coordinate->coupling, coordinate_at(skeleton, coordinate->leader, q)).value;
}

double axis_amount(const Skeleton *skeleton, const Axis *axis, const double *q) {
    return function_at(&axis->amount.function, coordinate_at(skeleton, axis->amount.coordinate, q)).value;
}

static void take_hinge(const Skeleton *skeleton, const Hinge *hinge, double (*range)[3], LegJoint *joint) {
    const Coordinate *coordinate = skeleton_coordinate(skeleton, hinge->dof);
    Vec3 way = hinge->direction;
    int axis = fabs(way.z) > M_SQRT1_2 ? 2 : fabs(way.y) > fabs(way.x);
    if (hinge->axis->slides || joint->dofs[axis] >= 0 ||
        hinge->axis->amount.function.kind != FUNCTION_LINEAR ||
        skeleton->body->coordinates[hinge->axis->amount.coordinate].leader >= 0)
        return;
    double share = vec_at(way, axis) * hinge->axis->amount.function.slope, rest = skeleton->rest[hinge->dof];
    if (share == 0)
        return;
    joint->dofs[axis] = hinge->dof;
    joint->shares[axis] = share;
    range[share < 0][axis] = share * fmin(0, coordinate->low + RANGE_MARGIN - rest);
    range[share > 0][axis] = share * fmax(0, coordinate->high - RANGE_MARGIN - rest);
}

// The foot's takes in the subtalar joint.
static LegJoint find_joint(const Figure *figure, const Leg *leg, LegPart part) {
    const Skeleton *skeleton = figure->skeleton;
    const int bones[] = {leg->bones[part], part == LEG_FOOT ? figure->parents[leg->bones[LEG_TOES]] : GROUND};
    double range[2][3] = {{-USUAL_RANGE.x, -USUAL_RANGE.y, -USUAL_RANGE.z},
                          {USUAL_RANGE.x, USUAL_RANGE.y, USUAL_RANGE.z}};
    LegJoint joint = {.dofs = {-1, -1, -1}};
    for (int i = 0; i < COUNT(bones); i++)
        for (int m = 0; m < skeleton->links[bones[i]].mobility_count; m++)
            take_hinge(skeleton, &figure->hinges[skeleton->links[bones[i]].first_mobility + m], range,
                       &joint);
    for (int end = 0; end < 2; end++) {
        joint.range[end] = vec_from(range[end]);
        for (int axis = 0; axis < 3; axis++)
            range[end][axis] = sin(clamp(range[end][axis], -M_PI_2, M_PI_2));
        joint.sines[end] = vec_from(range[end]);
    }
    return joint;
}

static bool find_leg(Scope *scope, const Figure *figure, const char *side, Leg *leg) {
    static const char *const NAMES[] = {"femur", "tibia", "talus", "toes"};
    const Skeleton *skeleton = figure->skeleton;
    for (int part = 0; part < LEG_PARTS; part++) {
        int bone = leg->bones[part] =
            names_exact(&skeleton->body->bone_names, scope_format(scope, "%s_%s", NAMES[part], side));
        if (bone < 0)
            return false;
        leg->joints[part] = figure->rest[bone].shift;
    }
    for (int part = 0; part < LEG_PARTS; part++)
        leg->ranges[part] = find_joint(figure, leg, part);
    for (int part = 0; part < LEG_FOOT; part++)
        leg->from_rest[part] = quat_inverse(
            rotation_to_quat(segment_axes(vec_sub(leg->joints[part], leg->joints[part + 1]), vec_axis(2))));
    leg->farthest_knee =
        vec_add(leg->joints[LEG_THIGH],
                quat_apply(quat_about(vec_axis(2), leg->ranges[LEG_THIGH].range[0].z + RANGE_MARGIN / 2),
                           vec_sub(leg->joints[LEG_SHANK], leg->joints[LEG_THIGH])));
    leg->thigh = vec_distance(leg->joints[LEG_THIGH], leg->joints[LEG_SHANK]);
    leg->shank = vec_distance(leg->joints[LEG_SHANK], leg->joints[LEG_FOOT]);
    leg->length = vec_distance(leg->joints[LEG_THIGH], leg->joints[LEG_FOOT]);
    Vec3 ankle = leg->joints[LEG_FOOT];
    leg->heel = vec3(ankle.x - HEEL * (leg->joints[LEG_TOES].x - ankle.x), 0, ankle.z);
    return true;
}

static bool is_plain(const Pose *pose, const Stage *stage, int bone) {
    const Driven *amount = &stage->axis->amount;
    return !stage->axis->slides && amount->function.kind == FUNCTION_LINEAR && amount->function.slope == 1 &&
           pose->skeleton->body->coordinates[amount->coordinate].leader < 0 &&
           vec_length(velocity_at(pose->axes[stage->mobility], pose->frames[bone].origin)) < 1e-12;
}

Figure figure_create(Scope *scope, const Skeleton *skeleton) {
    Figure figure = {.skeleton = skeleton,
                     .rest = NEW(scope, Rigid, skeleton->bone_count),
                     .parents = NEW(scope, int, skeleton->bone_count),
                     .hinges = NEW(scope, Hinge, skeleton->mobility_count),
                     .leg_parts = NEW(scope, int, skeleton->bone_count),
                     .shape = MAN};
    const Pose *pose = pose_create(scope, skeleton);
    for (int b = 0; b < skeleton->bone_count; b++) {
        figure.rest[b] = (Rigid){rotation_to_quat(pose->frames[b].rotation), pose->frames[b].origin};
        figure.leg_parts[b] = -1;
        figure.parents[b] = skeleton->body->bones[b].parent;
        for (int i = 0; b && i < skeleton->body->bones[b].axis_count; i++) {
            const Stage *stage = &skeleton->links[b].stages[i];
            int m = stage->mobility;
            if (m >= 0)
                figure.hinges[m] = (Hinge){stage->axis,
                                           skeleton->mobilities[m].dof,
                                           stage->axis->slides ? pose->axes[m].linear : pose->axes[m].angular,
                                           vec_cross(pose->axes[m].angular, pose->axes[m].linear),
                                           axis_amount(skeleton, stage->axis, skeleton->rest),
                                           is_plain(pose, stage, b)};
        }
    }
    figure.has_legs =
        find_leg(scope, &figure, "r", &figure.legs[0]) && find_leg(scope, &figure, "l", &figure.legs[1]);
    for (int side = 0; side < 2 && figure.has_legs; side++) {
        const Leg *leg = &figure.legs[side];
        for (int part = 0; part < LEG_PARTS; part++)
            figure.leg_parts[leg->bones[part]] = side * LEG_PARTS + part;
        figure.shape.stance[side] = vec3(leg->joints[LEG_FOOT].x, 0, leg->joints[LEG_FOOT].z);
        figure.shape.pivot =
            vec_lerp(figure.legs[0].joints[LEG_THIGH], figure.legs[1].joints[LEG_THIGH], 0.5);
        figure.shape.leg = leg->length;
        Vec3 ankle = leg->joints[LEG_FOOT];
        figure.shape.foot = (FootShape){ankle.x - leg->heel.x, leg->joints[LEG_TOES].x - ankle.x,
                                        TIP * (leg->joints[LEG_TOES].x - ankle.x), ankle.y};
    }
    return figure;
}

Vec3 leg_joint_angles(Quat turn) {
    Mat3 r = rotation_from_quat(turn);
    return vec3(asin(clamp(r.y.z, -1, 1)), atan2(-r.x.z, r.z.z), atan2(-r.y.x, r.y.y));
}

void figure_leg_angles(const Figure *figure, Quat trunk, const Rigid *parts, double *q) {
    for (int i = 0; i < 2 * LEG_PARTS; i++) {
        const LegJoint *joint = &figure->legs[i / LEG_PARTS].ranges[i % LEG_PARTS];
        Vec3 angles = leg_joint_angles(
            quat_mul(quat_inverse(i % LEG_PARTS ? parts[i - 1].turn : trunk), parts[i].turn));
        for (int axis = 0; axis < 3; axis++)
            if (joint->dofs[axis] >= 0)
                q[joint->dofs[axis]] =
                    figure->skeleton->rest[joint->dofs[axis]] + vec_at(angles, axis) / joint->shares[axis];
    }
}
