#include "control/skills/gaze.h"

static const double FAR_AWAY = 100; // m
// Inverse kinematics aims again this often, if the target has moved through this angle.
static const double PURSUIT_PERIOD = 0.1, PURSUIT_STEP = 0.3 * DEGREE;
// The trunk takes a share of the yaw that lies beyond an angle. The eyes take up to a share of their range.
static const double TRUNK_FROM = 40 * DEGREE, TRUNK_SHARE = 0.45, EYES_SHARE = 0.55;

Vec3 gaze_point(const Gaze *gaze, const Root *root, double time) {
    const GazeTarget *target = &gaze->target;
    if (target->kind != GAZE_ALONG_HEAD)
        return vec_step(target->point, target->velocity, time - target->time);
    Frame frame = root_frame(root);
    return frame_apply(&frame, target->point);
}

// A thing that has gone leaves the gaze where it was last seen.
static void follow_thing(Gaze *gaze, const Senses *senses, bool fresh) {
    GazeTarget *target = &gaze->target;
    if (target->kind != GAZE_AT_THING)
        return;
    Thing thing = senses_thing(senses, target->thing);
    target->point = thing.present || fresh ? thing.position : target->point;
    target->velocity = thing.present ? thing.velocity : vec3(0, 0, 0);
    target->time = senses->time;
}

static void aim_by_map(Gaze *gaze, const Senses *senses, const Commands *commands, bool fresh,
                       double duration) {
    const GazeTarget *target = &gaze->target;
    Vec3 angles =
        target->kind == GAZE_ALONG_HEAD
            ? target->angles
            : head_aim_toward(commands->whole_map, senses->root, gaze_point(gaze, senses->root, senses->time),
                              target->velocity, target->eyes_share);
    gaze->in_range = head_aim_turn(&gaze->aim, senses->root, angles, fresh, senses->time, duration);
}

static void aim_head(Gaze *gaze, const Senses *senses, Voluntary *voluntary, Mat3 turn, double eyes_share,
                     double duration) {
    gaze->in_range = voluntary_turn(voluntary, body_head(voluntary->model->body), turn, eyes_share,
                                    senses->time, duration);
}

// The point is in the body's axes. Yaw means less and less as it nears the vertical.
static void share_with_trunk(const Senses *senses, Voluntary *voluntary, Vec3 point) {
    Vec3 toward = vec_unit(vec_sub(point, senses->eyes));
    double yaw = atan2(-toward.z, toward.x) * fmin(1, M_SQRT2 * hypot(toward.x, toward.z));
    voluntary_prefer_yaw(voluntary, body_head(voluntary->model->body),
                         TRUNK_SHARE * (yaw - clamp(yaw, -TRUNK_FROM, TRUNK_FROM)));
}

static bool uses_map(const Commands *commands, bool social) {
    return commands->whole_map && (social || !commands->stands_still);
}

void gaze_prepare(const Senses *senses, const Commands *commands, Vec3 point) {
    if (commands->eyes && !uses_map(commands, false))
        share_with_trunk(senses, commands->voluntary, frame_unapply(&senses->trunk->frame, point));
}

// The eyes move with the head, so the direction is refined from where each posture would put them.
static void face(Gaze *gaze, const Senses *senses, Voluntary *voluntary, Vec3 point, double duration) {
    const Body *body = voluntary->model->body;
    Vec3 eyes = senses->eyes, aimed = {0};
    share_with_trunk(senses, voluntary, point);
    for (int round = 0; round < 3; round++) {
        Vec3 toward = vec_sub(point, eyes);
        if (round && vec_angle(toward, aimed) < 0.1 * DEGREE)
            break;
        aim_head(gaze, senses, voluntary, facing(toward),
                 body->eye_names.count ? EYES_SHARE * body->eyes->range : 0, duration);
        aimed = toward;
        eyes = eyes_centre(body, voluntary->posture->pose);
    }
    gaze->aimed_at = point;
    gaze->aimed_time = senses->time;
}

void gaze_use_map(Gaze *gaze, const Senses *senses, const Commands *commands) {
    Voluntary *voluntary = commands->voluntary;
    if (gaze->neck == NECK_BY_MAP || !commands->whole_map)
        return;
    gaze->neck = NECK_BY_MAP;
    if (!commands->muscle_map)
        return;
    Head planned = head_in(voluntary->setpoint);
    const Mat3 *axes = &senses->trunk->frame.rotation;
    gaze->aim = head_aim_from(mat_mul(*axes, planned.turn), mat_apply(axes, planned.spin), senses->time);
    double turns = angle_near(gaze->aim.yaw.to, senses->root->now[HEADING].value) - gaze->aim.yaw.to;
    gaze->aim.yaw.from.value += turns;
    gaze->aim.yaw.to += turns;
    voluntary->goals[body_head(voluntary->model->body)].set = false;
    voluntary_prefer_yaw(voluntary, body_head(voluntary->model->body), 0);
    for (int i = 0; i < commands->muscle_map->dof_count; i++)
        voluntary->posture->pinned[commands->muscle_map->dofs[i]] = false;
}

void gaze_start(Gaze *gaze, const Senses *senses, const Commands *commands, GazeTarget target,
                double duration) {
    Voluntary *voluntary = commands->voluntary;
    Mat3 turn = rotation_from_yaw_pitch_roll(target.angles);
    gaze->target = target;
    follow_thing(gaze, senses, true);
    if (uses_map(commands, target.social)) {
        gaze_use_map(gaze, senses, commands);
        aim_by_map(gaze, senses, commands, true, duration);
    } else if (commands->eyes && !target.social) {
        gaze->neck = NECK_BY_INVERSE_KINEMATICS;
        if (target.kind == GAZE_ALONG_HEAD) {
            voluntary_prefer_yaw(voluntary, body_head(voluntary->model->body), 0);
            aim_head(gaze, senses, voluntary, turn, 0, duration);
            turn = voluntary->aims[body_head(voluntary->model->body)].turn;
        } else {
            face(gaze, senses, voluntary, frame_unapply(&senses->trunk->frame, gaze->target.point), duration);
        }
    }
    if (target.kind == GAZE_ALONG_HEAD)
        gaze->target.point = vec_step(senses->eyes, turn.x, FAR_AWAY);
    if (commands->eyes) {
        Frame frame = root_frame(senses->root);
        eyes_shift(commands->eyes, frame_apply(&frame, senses->eyes),
                   gaze_point(gaze, senses->root, senses->time), senses->time);
    }
}

void gaze_keep_up(Gaze *gaze, const Senses *senses, const Commands *commands) {
    if (gaze->neck != NECK_BY_MAP || !commands->whole_map || !head_aim_is_due(&gaze->aim, senses->time))
        return;
    follow_thing(gaze, senses, false);
    aim_by_map(gaze, senses, commands, false, 0);
}

void gaze_tick(Gaze *gaze, const Senses *senses, const Commands *commands) {
    follow_thing(gaze, senses, false);
    if (gaze->neck != NECK_BY_INVERSE_KINEMATICS || gaze->target.kind != GAZE_AT_THING ||
        senses->time < gaze->aimed_time + PURSUIT_PERIOD - 1e-9)
        return;
    Voluntary *voluntary = commands->voluntary;
    Vec3 ahead = frame_unapply(&senses->trunk->frame,
                               gaze_point(gaze, senses->root, senses->time + commands->tuning->gaze_lead));
    if (vec_angle(vec_sub(ahead, senses->eyes), vec_sub(gaze->aimed_at, senses->eyes)) > PURSUIT_STEP)
        face(gaze, senses, voluntary, ahead,
             fmax(commands->tuning->gaze_duration,
                  voluntary_arrival(voluntary, body_head(voluntary->model->body)) - senses->time));
}

void gaze_plan_neck(const Gaze *gaze, const Commands *commands, const TrunkMotion *trunk, Mat3 base,
                    Vec3 twist, double time) {
    const HeadMap *map = commands->muscle_map;
    Voluntary *voluntary = commands->voluntary;
    Mat3 in_world = mat_mul(trunk->frame.rotation, base);
    Jet angles[3], row[MOST_MAP_WIDTH];
    head_aim_angles(&gaze->aim, &in_world, vec_add(trunk->spin, mat_apply(&trunk->frame.rotation, twist)),
                    time, voluntary->lead + voluntary->period / 2, angles);
    head_map_read(map, angles, map->width, row);
    for (int i = 0; i < map->dof_count; i++) {
        plan_pass(voluntary->plan, map->dofs[i], time, row[MAP_DOFS + i]);
        voluntary->posture->pose->q[map->dofs[i]] = row[MAP_DOFS + i].value;
    }
    voluntary->aims[body_head(voluntary->model->body)].turn =
        mat_mul(base, rotation_from_yaw_pitch_roll(vec3(row[0].value, row[1].value, row[2].value)));
}
