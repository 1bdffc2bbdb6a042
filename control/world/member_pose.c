// What there is to read of a member.
#include "control/world/member.h"

#include <string.h>

static const double FADE_TIME = 0.5;

static void put(Jet jet, int dof, double *q, double *speed) {
    q[dof] = jet.value;
    if (speed)
        speed[dof] = jet.slope;
}

// The whole body's coordinates, but for legs that walk; `speed` may be NULL.
static void find_posture(const Member *member, const TrunkMotion *carriage, double time, double *q,
                         double *speed) {
    const Cast *cast = member->cast;
    const Level *full = &cast->levels[SINEW_DETAIL_FULL], *level = member_level(member);
    const Skeleton *skeleton = cast->model->skeleton;
    memcpy(q, skeleton->rest, sizeof(double) * (size_t)skeleton->dof_count);
    if (speed)
        memset(speed, 0, sizeof(double) * (size_t)skeleton->dof_count);
    if (full->head_map && !level->head_map) {
        Jet angles[3], row[MOST_MAP_WIDTH];
        bearing_angles(&member->bearing, &carriage->frame.rotation, carriage->spin, time, 0, angles);
        head_map_read(full->head_map, angles, full->head_map->width, row);
        for (int i = 0; i < full->head_map->dof_count; i++)
            put(row[MAP_DOFS + i], full->head_map->dofs[i], q, speed);
    }
    Jet swing = gait_arm_swing(&member->gait, &cast->figure.build, 0);
    for (int i = 0; i < SWING_JOINTS; i++) {
        Jet angle = swing_angle(i, swing, gait_vigour(&member->gait, &cast->figure.build));
        if (full->swing_dofs[i] >= 0)
            put((Jet){q[full->swing_dofs[i]] + angle.value, angle.slope, 0}, full->swing_dofs[i], q, speed);
    }
    const Pose *pose = member->agent ? member->agent->simulation->pose : NULL;
    double rates[MOST_COORDINATES];
    if (pose)
        pose_get_rates(pose, rates);
    for (int d = 0; pose && d < pose->skeleton->dof_count; d++)
        put((Jet){pose->q[d], rates[d], 0}, level->dofs[d], q, speed);
}

// Each joint turns about its bone's origin, by a cubic that dies away from what it differed.
static void apply_fade(const Member *member, double left, Rigid *moves) {
    const Figure *figure = &member->cast->figure;
    const Bone *bones = figure->skeleton->body->bones;
    for (int b = figure->skeleton->bone_count - 1; b > 0; b--)
        moves[b] = rigid_mul(rigid_inverse(moves[bones[b].parent]), moves[b]);
    for (int b = 1; b < figure->skeleton->bone_count; b++) {
        Vec3 turn = vec_step(vec_scale(member->fade[b].turn, ease(left / FADE_TIME)), member->fade[b].rate,
                             (FADE_TIME - left) * square(left / FADE_TIME));
        moves[b] = rigid_mul(moves[bones[b].parent],
                             rigid_mul(moves[b], rigid_taking(quat_from_vector(turn), figure->rest[b].shift,
                                                              figure->rest[b].shift)));
    }
}

// The joints, but for legs that walk, are taken on by `later` seconds.
static void pose_at(const Member *member, double time, double later, Rigid *moves) {
    const Figure *figure = &member->cast->figure;
    TrunkMotion carriage = member_carriage(member, 0);
    double q[MOST_COORDINATES], speed[MOST_COORDINATES];
    Rigid legs[2 * LEG_PARTS];
    find_posture(member, &carriage, time, q, later > 0 ? speed : NULL);
    for (int d = 0; d < figure->skeleton->dof_count && later > 0; d++)
        q[d] += later * speed[d];
    if (member_walks(member))
        figure_walk(figure, &member->gait, &carriage, legs);
    moves[GROUND] = (Rigid){rotation_to_quat(carriage.frame.rotation), carriage.frame.origin};
    PICK_KERNEL(figure_pose)
    (figure, member->cast->bends[member->detail], q, member_walks(member) ? legs : NULL, moves);
    if (member->fade_left > later)
        apply_fade(member, member->fade_left - later, moves);
}

void member_pose(const Member *member, double time, Rigid *moves) {
    pose_at(member, time, 0, moves);
}

void member_joints(const Member *member, double time, Fade *joints) {
    const double moment = 1e-4;
    const Body *body = member->cast->model->body;
    Rigid moves[MOST_BONES + 1];
    for (int later = 0; later < 2; later++) {
        pose_at(member, time, later * moment, moves);
        for (int b = 1; b < body->bone_names.count; b++) {
            Vec3 turn =
                quat_to_vector(quat_mul(quat_inverse(moves[body->bones[b].parent].turn), moves[b].turn));
            joints[b] = later ? (Fade){joints[b].turn, vec_scale(vec_sub(turn, joints[b].turn), 1 / moment)}
                              : (Fade){.turn = turn};
        }
    }
}

void member_fade_from(Member *member, double time, const Fade *before) {
    member->fade_left = 0;
    member_joints(member, time, member->fade);
    for (int b = 1; b < member->cast->model->skeleton->bone_count; b++) {
        Fade *fade = &member->fade[b];
        *fade = (Fade){quat_to_vector(quat_mul(quat_inverse(quat_from_vector(fade->turn)),
                                               quat_from_vector(before[b].turn))),
                       vec_sub(before[b].rate, fade->rate)};
    }
    member->fade_left = FADE_TIME;
}

static double *put_vec(double *values, Vec3 v) {
    memcpy(values, (double[]){v.x, v.y, v.z}, 3 * sizeof *values);
    return values + 3;
}

static void put_pose(double *values, Rigid move, Vec3 at_rest) {
    Quat q = quat_positive(move.turn);
    put_vec(put_vec(values, rigid_apply(move, at_rest)), vec3(q.x, q.y, q.z))[0] = q.w;
}

// Without muscles the eyes are on their target at once, if it is within their range.
static Vec3 gaze_of(const Member *member, const Setting *setting, Rigid head) {
    const Cast *cast = member->cast;
    Vec3 velocity, sight = {0}, ahead = quat_apply(head.turn, vec_axis(0));
    for (int i = 0; member->eyes && i < member->eyes->body->eye_names.count; i++)
        sight = vec_add(sight, quat_apply(head.turn, member->eyes->in_head[i].x));
    if (vec_length(sight) > 0)
        return vec_unit(sight);
    return member->flags & SINEW_OPEN_LOOP
               ? ahead
               : turn_toward(
                     ahead, vec_sub(member_target(member, setting, &velocity), rigid_apply(head, cast->eyes)),
                     cast->eye_range);
}

static void read_places(const Member *member, const Setting *setting, ChannelKind kind, double *values) {
    const Cast *cast = member->cast;
    const Body *body = cast->model->body;
    Rigid moves[MOST_BONES + 1];
    member_pose(member, setting->time, moves);
    for (int e = 0; e < body->effector_names.count; e++) {
        int bone = body->effectors[e].bone;
        if (kind == CHANNEL_EFFECTORS)
            put_pose(&values[7 * e], moves[bone],
                     rigid_apply(cast->figure.rest[bone], body->effectors[e].point));
        else if (e == cast->head && kind == CHANNEL_HEAD)
            put_pose(values, moves[bone], cast->eyes);
        else if (e == cast->head)
            put_vec(values, gaze_of(member, setting, moves[bone]));
    }
}

static void read_posture(const Member *member, double time, ChannelKind kind, double *values) {
    TrunkMotion carriage = member_carriage(member, 0);
    double other[MOST_COORDINATES], *q = kind == CHANNEL_Q ? values : other;
    find_posture(member, &carriage, time, q, kind == CHANNEL_Q ? NULL : values);
    Rigid legs[2 * LEG_PARTS];
    if (!member_walks(member))
        return;
    figure_walk(&member->cast->figure, &member->gait, &carriage, legs);
    figure_leg_angles(&member->cast->figure, &carriage, legs, q);
}

static void read_muscles(const Member *member, ChannelKind kind, double *values) {
    const Muscles *muscles = member->agent->simulation->muscles;
    const float *own = kind == CHANNEL_EXCITATION   ? muscles->excitation
                       : kind == CHANNEL_ACTIVATION ? muscles->activation
                                                    : muscles->force;
    const Level *level = member_level(member);
    for (int m = 0; m < level->model->musculature->muscle_count; m++)
        if (level->muscles[m] >= 0)
            values[level->muscles[m]] = own[m];
}

void member_read(const Member *member, const Setting *setting, ChannelKind kind, double *values) {
    int size = member->cast->channels[kind].size;
    Vec3 velocity;
    memset(values, 0, sizeof(double) * (size_t)size);
    if (!size)
        return;
    if (kind <= CHANNEL_SPEED)
        read_posture(member, setting->time, kind, values);
    else if (kind <= CHANNEL_FORCE && member->agent)
        read_muscles(member, kind, values);
    else if (kind >= CHANNEL_EFFECTORS && kind <= CHANNEL_GAZE)
        read_places(member, setting, kind, values);
    else if (kind == CHANNEL_TARGET)
        put_vec(values, member_target(member, setting, &velocity));
    else if (kind == CHANNEL_ROOT)
        put_vec(values, root_position(&member->root))[0] = angle_near(member->root.now[HEADING].value, 0);
    else if (kind == CHANNEL_TONE)
        *values = member->agent && member->agent->reflex ? member->agent->reflex->tone : member->tone;
    else if (kind > CHANNEL_TONE)
        *values = kind == CHANNEL_DETAIL ? member->detail : setting->time;
}
