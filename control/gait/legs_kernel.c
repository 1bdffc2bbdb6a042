// Poses a leg between its hip and its foot, within its joints' ranges.
#include "control/gait/figure.h"

static const double STRAIGHTEST = 0.9994; // of the leg's length, which leaves the knee at 4°
static const double MOST_TOES_UP = 28 * DEGREE, MOST_HEEL_RISE = 70 * DEGREE;
static const double MOST_TOES_DOWN = 125 * DEGREE; // as a runner's heel comes up
static const double TOE_DROOP = 12;                // rad for each metre of lift, which keeps their tips clear

// The pitch about `pivot` that puts `point` at `distance` from the hip, or as near to that as can be. Of the
// two, `way` picks the higher for 1. All are in the flat foot's frame.
static inline double pitch_for(Vec3 pivot, Vec3 point, Vec3 hip, double distance, double way) {
    Vec3 arm = vec_sub(point, pivot), far = vec_sub(hip, pivot);
    double along = arm.x * far.x + arm.y * far.y, across = vec_cross(arm, far).z,
           cosine = (vec_dot(arm, arm) + vec_dot(far, far) - 2 * arm.z * far.z - distance * distance) /
                    (2 * sqrt(along * along + across * across) + 1e-12);
    if (cosine < -0.2)
        return way * M_PI;
    cosine = cosine < 1 ? cosine : 1;
    double sine = way * sqrt(1 - cosine * cosine);
    return atan2(across * cosine + along * sine, along * cosine - across * sine);
}

// A foot that is out of reach rises on its heel in front of the hip, and on its toes behind it or on stairs.
// It also rises on its toes to spare the hip and the ankle. The hip lets the knee go back as far as
// `farthest_knee`.
static inline double settle_pitch(const Leg *leg, FootPose pose, Vec3 hip, Vec3 farthest_knee, double climb) {
    Vec3 ankle = leg->joints[LEG_FOOT], toes = leg->joints[LEG_TOES];
    double reach = STRAIGHTEST * leg->length, behind = (hip.x - ankle.x) / leg->length, pitch = pose.pitch,
           on_heel = (1 - climb) * ease(-10 * behind - 0.3), on_toes = lerp(ease(20 * behind), 1, climb),
           sine, cosine;
    if (on_heel > 0)
        pitch +=
            on_heel * clamp(pitch_for(leg->heel, ankle, hip, reach, -1) - pitch, 0, MOST_TOES_UP - pitch);
    if (on_toes > 0)
        pitch += on_toes * clamp(pitch_for(toes, ankle, hip, reach, 1) - pitch, -MOST_HEEL_RISE - pitch, 0);
    double beyond =
        vec_cross(vec_sub(ankle, hip), vec_sub(farthest_knee, hip)).z / (leg->length * leg->thigh);
    if (beyond > 0)
        pitch +=
            ease(20 * beyond) *
            clamp(pitch_for(toes, ankle, vec3(farthest_knee.x, farthest_knee.y, ankle.z), leg->shank, 1) -
                      pitch,
                  -MOST_HEEL_RISE - pitch, 0);
    sine_and_cosine(pose.most_dorsiflexion, &sine, &cosine);
    Vec3 knee = vec_step(vec3(ankle.x, ankle.y, hip.z), vec3(sine, cosine, 0), leg->shank);
    return clamp(pitch_for(toes, knee, hip, leg->thigh, -1), -MOST_TOES_DOWN, pitch);
}

// The knee bends about the foot's own axis, as nearly as can be. A foot out of reach is dragged.
static inline void reach_ankle(const Leg *leg, Vec3 hip, Vec3 wanted, Vec3 side, Quat turns[LEG_PARTS]) {
    Mat3 line = segment_axes(vec_sub(hip, wanted), side);
    double span = clamp(vec_distance(hip, wanted), fabs(leg->thigh - leg->shank) + 0.1 * leg->shank,
                        leg->thigh + leg->shank),
           down = (span + (square(leg->thigh) - square(leg->shank)) / span) / 2,
           out = sqrt(clamp(square(leg->thigh) - down * down, 0, INFINITY));
    const double slants[2][2] = {{out / leg->thigh, down / leg->thigh},
                                 {-out / leg->shank, (span - down) / leg->shank}};
    Quat plane = rotation_to_quat(line);
    for (int part = LEG_THIGH; part < LEG_FOOT; part++) {
        double half = sqrt((1 + slants[part][1]) / 2);
        turns[part] =
            quat_mul(quat_mul(plane, (Quat){0, 0, slants[part][0] / (2 * half), half}), leg->from_rest[part]);
    }
}

// By sines alone, so it is quick, but is false too at some angles near 90°.
static inline bool is_in_range(const LegJoint *joint, Quat q) {
    double roll = 2 * (q.y * q.z + q.w * q.x), level = sqrt(fabs(1 - roll * roll)),
           pitch = 2 * (q.w * q.z - q.x * q.y), yaw = 2 * (q.w * q.y - q.x * q.z);
    const Vec3 *sines = joint->sines;
    return q.x * q.x + q.z * q.z < 0.5 && q.x * q.x + q.y * q.y < 0.5 && roll >= sines[0].x &&
           roll <= sines[1].x && yaw >= level * sines[0].y && yaw <= level * sines[1].y &&
           pitch >= level * sines[0].z && pitch <= level * sines[1].z;
}

static inline Quat within_range(const LegJoint *joint, Quat turn) {
    Vec3 angles = leg_joint_angles(turn);
    const Vec3 *range = joint->range;
    return quat_mul(quat_mul(quat_about(vec_axis(2), clamp(angles.z, range[0].z, range[1].z)),
                             quat_about(vec_axis(0), clamp(angles.x, range[0].x, range[1].x))),
                    quat_about(vec_axis(1), clamp(angles.y, range[0].y, range[1].y)));
}

// From the hip down, each part keeps its own turn in the world, as far as its joint lets it. Where the hip
// does not, the shank still points at the ankle's place, which keeps the foot out of the ground.
static inline void join_up(const Leg *leg, Rigid above, Vec3 ankle, Quat turns[LEG_PARTS], Rigid *parts) {
    for (int part = 0; part < LEG_PARTS; above = parts[part++]) {
        Quat turn = turns[part], own = quat_mul(quat_inverse(above.turn), turn);
        bool limited = !is_in_range(&leg->ranges[part], own);
        if (limited)
            turn = quat_mul(above.turn, within_range(&leg->ranges[part], own));
        parts[part] = rigid_taking(turn, leg->joints[part], rigid_apply(above, leg->joints[part]));
        if (limited && part == LEG_THIGH)
            turns[LEG_SHANK] =
                quat_mul(quat_between(quat_apply(turns[LEG_SHANK],
                                                 vec_sub(leg->joints[LEG_FOOT], leg->joints[LEG_SHANK])),
                                      vec_sub(ankle, rigid_apply(parts[part], leg->joints[LEG_SHANK]))),
                         turns[LEG_SHANK]);
    }
}

void KERNEL(figure_walk)(const Figure *figure, const Gait *gait, Rigid trunk, Rigid *parts) {
    for (int side = 0; side < 2; side++, parts += LEG_PARTS) {
        const Leg *leg = &figure->legs[side];
        const Footprint *print = &gait->feet[side].print;
        FootPose pose = gait_foot(gait, &figure->shape, side);
        Quat level = quat_about(vec_axis(1), print->heading), turns[LEG_PARTS];
        Rigid flat =
            rigid_taking(print->slope ? quat_mul(level, quat_about(vec_axis(2), print->slope)) : level,
                         figure->shape.stance[side], vec_step(print->at, vec_axis(1), pose.over + pose.lift));
        Vec3 hip = rigid_apply(trunk, leg->joints[LEG_THIGH]);
        Rigid seen = rigid_mul(rigid_inverse(flat), trunk);
        double pitch = settle_pitch(leg, pose, rigid_apply(seen, leg->joints[LEG_THIGH]),
                                    rigid_apply(seen, leg->farthest_knee), gait_eased(gait, EASED_CLIMB));
        // Toes that can bend no further stand on their tips.
        double droop = clamp(-pitch - leg->ranges[LEG_TOES].range[1].z, 0, 1),
               toe_length = figure->shape.foot.tip - figure->shape.foot.toes;
        flat.shift.y += clamp(droop * toe_length - pose.lift, 0, toe_length);
        Vec3 pivot = pitch > 0 ? leg->heel : leg->joints[LEG_TOES];
        Rigid foot = rigid_mul(flat, rigid_taking(quat_about(vec_axis(2), pitch), pivot, pivot));
        turns[LEG_FOOT] = foot.turn;
        turns[LEG_TOES] = pitch >= -TOE_DROOP * pose.lift
                              ? foot.turn
                              : quat_mul(flat.turn, quat_about(vec_axis(2), -TOE_DROOP * pose.lift));
        Vec3 ankle = rigid_apply(foot, leg->joints[LEG_FOOT]);
        reach_ankle(leg, hip, ankle, quat_apply(level, vec_axis(2)), turns);
        join_up(leg, trunk, ankle, turns, parts);
    }
}
