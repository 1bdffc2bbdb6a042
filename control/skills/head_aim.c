#include "control/skills/head_aim.h"

// The head is aimed again this often, if it is this far off. A move that is planned afresh all the time lags
// by about half its duration, so it aims that far ahead.
static const double PERIOD = 0.1, STEP = 0.3 * DEGREE, DURATION = 0.5, LEAD = 0.22;
static const double MOST_YAW = 80 * DEGREE, MOST_PITCH = 50 * DEGREE;
static const double NOD = 9 * DEGREE, NOD_TIME = 0.45, NODS = 2;

HeadAim head_aim_along(double heading) {
    return (HeadAim){.yaw.to = heading, .aimed_time = -PERIOD, .nod_start = -NODS * NOD_TIME};
}

HeadAim head_aim_from(Mat3 turn, Vec3 spin, double time) {
    Vec3 angles = rotation_to_yaw_pitch_roll(turn),
         rates = {spin.y, vec_dot(spin, turn.z), vec_dot(spin, turn.x)};
    HeadAim aim = head_aim_along(0);
    Trajectory *parts[] = {&aim.yaw, &aim.pitch, &aim.roll};
    for (int i = 0; i < COUNT(parts); i++)
        *parts[i] = (Trajectory){time,
                                 DURATION,
                                 {vec_at(angles, i), vec_at(rates, i), 0},
                                 vec_at(angles, i),
                                 .end = time + DURATION};
    return aim;
}

bool head_aim_is_due(const HeadAim *aim, double time) {
    return time >= aim->aimed_time + PERIOD - 1e-6;
}

static double heading_ahead(const Root *root) {
    return root->now[HEADING].value + LEAD * root->now[HEADING].slope;
}

Vec3 head_aim_toward(const HeadMap *map, const Root *root, Vec3 point, Vec3 velocity, double eyes_share) {
    Vec3 toward = quat_apply(
        quat_about(vec_axis(1), -heading_ahead(root)),
        vec_sub(point, vec_step(root_position(root), vec_sub(root_velocity(root), velocity), LEAD)));
    Jet angles[3] = {0}, row[MAP_DOFS];
    Vec3 wanted;
    // The eyes move with the head, so the direction is refined from where each posture would put them.
    for (int round = 0; round < 3; round++) {
        head_map_read(map, angles, MAP_DOFS, row);
        Vec3 way = vec_sub(toward,
                           vec3(row[MAP_CENTRE].value, row[MAP_CENTRE + 1].value, row[MAP_CENTRE + 2].value));
        double yaw = atan2(-way.z, way.x);
        wanted = vec3(yaw - clamp(yaw, -eyes_share, eyes_share),
                      atan2(way.y, sqrt(way.x * way.x + way.z * way.z)), 0);
        angles[0].value = clamp(wanted.x, -MOST_YAW, MOST_YAW);
        angles[1].value = clamp(wanted.y, -MOST_PITCH, MOST_PITCH);
    }
    return wanted;
}

bool head_aim_turn(HeadAim *aim, const Root *root, Vec3 angles, bool fresh, double time, double duration) {
    double yaw = heading_ahead(root) + clamp(angles.x, -MOST_YAW, MOST_YAW),
           pitch = clamp(angles.y, -MOST_PITCH, MOST_PITCH), roll = clamp(angles.z, -MAP_ROLL, MAP_ROLL);
    bool in_range = fabs(angles.x) <= MOST_YAW && pitch == angles.y && roll == angles.z;
    aim->aimed_time = time;
    if (!fresh && fabs(yaw - aim->yaw.to) + fabs(pitch - aim->pitch.to) + fabs(roll - aim->roll.to) < STEP)
        return in_range;
    if (!fresh)
        duration = fmax(DURATION, aim->yaw.end - time);
    else if (duration <= 0)
        duration = natural_duration((Extent){.turn = hypot(yaw - trajectory_at(&aim->yaw, time).value,
                                                           pitch - trajectory_at(&aim->pitch, time).value)});
    aim->yaw = trajectory_toward(&aim->yaw, time, yaw, duration);
    aim->pitch = trajectory_toward(&aim->pitch, time, pitch, duration);
    if (roll != aim->roll.to)
        aim->roll = trajectory_toward(&aim->roll, time, roll, duration);
    return in_range;
}

static Jet pitch_at(const HeadAim *aim, double time) {
    Jet pitch = trajectory_at(&aim->pitch, time);
    double rate = 2 * M_PI / NOD_TIME, angle = rate * (time - aim->nod_start);
    if (angle <= 0 || angle >= 2 * M_PI * NODS)
        return pitch;
    return (Jet){pitch.value - NOD / 2 * (1 - cos(angle)), pitch.slope - NOD / 2 * rate * sin(angle),
                 pitch.second_derivative - NOD / 2 * rate * rate * cos(angle)};
}

// The trunk stays near upright, so its rates are taken about the head's level axes.
void head_aim_angles(const HeadAim *aim, const Mat3 *base, Vec3 spin, double time, double lead,
                     Jet angles[3]) {
    Jet yaw = trajectory_at(&aim->yaw, time), pitch = pitch_at(aim, time),
        roll = trajectory_at(&aim->roll, time);
    if (lead > 0) {
        yaw.second_derivative = trajectory_at(&aim->yaw, time + lead).second_derivative;
        pitch.second_derivative = pitch_at(aim, time + lead).second_derivative;
    }
    Mat3 turn = rotation_from_yaw_pitch_roll(vec3(yaw.value, pitch.value, roll.value));
    Vec3 within = rotation_to_yaw_pitch_roll(mat_mul(mat_transpose(*base), turn)),
         ahead = vec_cross(vec_axis(1), turn.z);
    angles[0] = (Jet){within.x, yaw.slope - spin.y, yaw.second_derivative};
    angles[1] = (Jet){within.y, pitch.slope - vec_dot(spin, turn.z), pitch.second_derivative};
    angles[2] = (Jet){within.z, roll.slope - vec_dot(spin, ahead), roll.second_derivative};
}
