#include "control/gait/figure.h"

static const GaitShape MAN = {0.855, {0, 0.93, 0}, {{0, 0, 0.087}, {0, 0, -0.087}}};
static const double HEEL = 0.4; // behind the ankle, as a share of the way to the toes' joint
static const double MOST_HEEL_RISE = 70 * DEGREE;
static const double TRAILING_BEND = 0.045; // the share by which a leg far behind is shortened

static double coordinate_at(const Skeleton *skeleton, int c, const double *q) {
    const Coordinate *coordinate = &skeleton->body->coordinates[c];
    return coordinate->leader < 0
               ? q[skeleton->dof_of[c]]
               : function_at(&coordinate->coupling, coordinate_at(skeleton, coordinate->leader, q)).value;
}

double axis_amount(const Skeleton *skeleton, const Axis *axis, const double *q) {
    return function_at(&axis->amount.function, coordinate_at(skeleton, axis->amount.coordinate, q)).value;
}

// Along a segment, and as nearly to the side as can be.
static Mat3 segment_axes(Vec3 along, Vec3 side) {
    Vec3 y = vec_unit(along), x = vec_unit(vec_cross(y, side));
    return (Mat3){x, y, vec_cross(x, y)};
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
    for (int part = 0; part < LEG_TOES; part++) {
        const Link *link = &skeleton->links[leg->bones[part]];
        leg->dofs[part] = -1;
        for (const Hinge *hinge = &figure->hinges[link->first_mobility];
             hinge < &figure->hinges[link->first_mobility + link->mobility_count]; hinge++)
            if (!hinge->axis->slides && fabs(hinge->direction.z) > 0.9) {
                leg->dofs[part] = hinge->dof;
                leg->signs[part] = copysign(1, hinge->direction.z);
            }
        if (part < LEG_FOOT)
            leg->axes[part] = segment_axes(vec_sub(leg->joints[part], leg->joints[part + 1]), vec_axis(2));
    }
    Vec3 ankle = leg->joints[LEG_FOOT];
    leg->heel = vec3(ankle.x - HEEL * (leg->joints[LEG_TOES].x - ankle.x), 0, ankle.z);
    return true;
}

static double leg_length(const Leg *leg) {
    return vec_distance(leg->joints[LEG_THIGH], leg->joints[LEG_FOOT]);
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
        figure.shape.leg = leg_length(leg);
    }
    return figure;
}

// The least turn about the toes' joint that brings the ankle within `reach` of the hip, in the foot's own
// frame.
static double heel_rise(const Leg *leg, Vec3 hip, double reach) {
    Vec3 ankle = vec_sub(leg->joints[LEG_FOOT], leg->joints[LEG_TOES]),
         far = vec_sub(hip, leg->joints[LEG_TOES]);
    if (vec_distance(ankle, far) <= reach)
        return 0;
    double cosine = (vec_dot(ankle, ankle) + vec_dot(far, far) - 2 * ankle.z * far.z - reach * reach) /
                    (2 * sqrt((square(ankle.x) + square(ankle.y)) * (square(far.x) + square(far.y))));
    return clamp(atan2(vec_cross(far, ankle).z, far.x * ankle.x + far.y * ankle.y) -
                     acos(clamp(cosine, -1, 1)),
                 0, MOST_HEEL_RISE);
}

// The knee points between the ways that the trunk and the foot face. A foot out of reach is dragged.
static void reach_ankle(const Leg *leg, Vec3 hip, Vec3 side, Rigid *parts) {
    double thigh = vec_distance(leg->joints[LEG_THIGH], leg->joints[LEG_SHANK]),
           shank = vec_distance(leg->joints[LEG_SHANK], leg->joints[LEG_FOOT]);
    Vec3 wanted = rigid_apply(parts[LEG_FOOT], leg->joints[LEG_FOOT]);
    Mat3 line = segment_axes(vec_sub(hip, wanted), side);
    double span = clamp(vec_distance(hip, wanted), fabs(thigh - shank) + 0.1 * shank, thigh + shank),
           down = (span + (thigh * thigh - shank * shank) / span) / 2;
    const Vec3 joints[] = {
        hip, vec_step(vec_step(hip, line.y, -down), line.x, sqrt(fmax(0, thigh * thigh - down * down))),
        vec_step(hip, line.y, -span)};
    for (int part = LEG_THIGH; part < LEG_FOOT; part++) {
        Mat3 turn = mat_mul(segment_axes(vec_sub(joints[part], joints[part + 1]), line.z),
                            mat_transpose(leg->axes[part]));
        parts[part] = rigid_taking(rotation_to_quat(turn), leg->joints[part], joints[part]);
    }
    for (int part = LEG_FOOT; part < LEG_PARTS; part++)
        parts[part].shift = vec_add(parts[part].shift, vec_sub(joints[LEG_FOOT], wanted));
}

// A foot rolls about its heel as it lands, and about its toes' joint as it leaves.
void figure_walk(const Figure *figure, const Gait *gait, const TrunkMotion *trunk, Rigid *parts) {
    for (int side = 0; side < 2; side++, parts += LEG_PARTS) {
        const Leg *leg = &figure->legs[side];
        double lift, toes_up;
        gait_foot_air(gait, &figure->shape, side, &lift, &toes_up);
        Rigid flat =
            rigid_taking(quat_about(vec_axis(1), gait->feet[side].heading), figure->shape.stance[side],
                         vec_step(gait->feet[side].at, vec_axis(1), lift));
        parts[LEG_TOES] = parts[LEG_FOOT] =
            toes_up > 0
                ? rigid_mul(flat, rigid_taking(quat_about(vec_axis(2), toes_up), leg->heel, leg->heel))
                : flat;
        Vec3 hip = frame_apply(&trunk->frame, leg->joints[LEG_THIGH]),
             seen = rigid_apply(rigid_inverse(parts[LEG_FOOT]), hip);
        double behind = (seen.x - leg->joints[LEG_FOOT].x) / leg_length(leg);
        double rise = behind > 0
                          ? heel_rise(leg, seen, leg_length(leg) * (1 - TRAILING_BEND * ease(3 * behind - 1)))
                          : 0;
        if (rise > 0)
            parts[LEG_FOOT] =
                rigid_mul(parts[LEG_FOOT], rigid_taking(quat_about(vec_axis(2), -rise), leg->joints[LEG_TOES],
                                                        leg->joints[LEG_TOES]));
        reach_ankle(leg, hip, vec_add(trunk->frame.rotation.z, quat_apply(flat.turn, vec_axis(2))), parts);
    }
}

void figure_leg_angles(const Figure *figure, const TrunkMotion *trunk, const Rigid *parts, double *q) {
    for (int side = 0; side < 2; side++) {
        const Leg *leg = &figure->legs[side];
        double above = 0;
        for (int part = 0; part < LEG_TOES; part++) {
            Vec3 ahead = mat_unapply(&trunk->frame.rotation,
                                     quat_apply(parts[side * LEG_PARTS + part].turn, vec_axis(0)));
            double angle = atan2(ahead.y, ahead.x);
            if (leg->dofs[part] >= 0)
                q[leg->dofs[part]] =
                    figure->skeleton->rest[leg->dofs[part]] + leg->signs[part] * (angle - above);
            above = angle;
        }
    }
}
