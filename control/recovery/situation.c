#include "control/recovery/situation.h"

#include "control/locomotion/estimate.h"

static const double LOWEST_PENDULUM = 0.1; // m

Situation situation_of(const BodyMap *map, const Pose *pose, Vec3 slope, Seat seat) {
    const Body *body = pose->skeleton->body;
    Situation now = {.map = map, .pose = pose, .slope = slope, .level = INFINITY, .seat = seat};
    for (const SupportPoint *point = map->points; point < map->points + map->point_count; point++) {
        Vec3 bottom = support_bottom(pose, point);
        now.level = fmin(now.level, bottom.y - vec_dot(slope, bottom));
    }
    for (int b = 1; b < pose->skeleton->bone_count; b++) {
        Vec3 at = frame_apply(&pose->frames[b], body->bones[b].centre);
        now.centre = vec_step(now.centre, at, body->bones[b].mass / map->mass);
        now.velocity =
            vec_step(now.velocity, velocity_at(pose->velocities[b], at), body->bones[b].mass / map->mass);
    }
    Vec3 right = situation_turn(&now, map->biped->pelvis).z;
    double pendulum = fmax(situation_height(&now, now.centre), LOWEST_PENDULUM);
    now.axes = rotation_about(vec_axis(1), atan2(right.x, right.z));
    now.ankles = situation_midway(&now, JOINT_FOOT);
    Vec3 capture = vec_step(now.centre, now.velocity, pendulum_time(map, pendulum));
    now.capture = mat_unapply(&now.axes, vec_level(vec_sub(capture, now.ankles)));
    return now;
}
