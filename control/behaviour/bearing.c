#include "control/behaviour/bearing.h"

#include "control/behaviour/eyes.h"

// The head is aimed again this often, if it is this far off. A move that is planned afresh all the time lags
// by about half its duration, so it aims that far ahead.
static const double PERIOD = 0.1, STEP = 0.3 * DEGREE, DURATION = 0.5, LEAD = 0.22;
static const double MOST_YAW = 80 * DEGREE, MOST_PITCH = 50 * DEGREE;
static const double NOD = 9 * DEGREE, NOD_TIME = 0.45, NODS = 2;

Bearing bearing_along(double heading) {
    return (Bearing){.yaw.to = heading, .aimed_time = -PERIOD, .nod_start = -NODS * NOD_TIME};
}

bool bearing_is_due(const Bearing *bearing, double time) {
    return time >= bearing->aimed_time + PERIOD - 1e-6;
}

void bearing_face(Bearing *bearing, const HeadMap *map, const Root *root, Vec3 point, Vec3 velocity,
                  double eyes_share, bool fresh, double time) {
    double heading = root->now[HEADING].value + LEAD * root->now[HEADING].slope;
    Vec3 toward = quat_apply(
        quat_about(vec_axis(1), -heading),
        vec_sub(point, vec_step(root_position(root), vec_sub(root_velocity(root), velocity), LEAD)));
    Jet angles[3] = {0}, row[MAP_DOFS];
    // The eyes move with the head, so the direction is refined from where each posture would put them.
    for (int round = 0; round < 3; round++) {
        head_map_read(map, angles, MAP_DOFS, row);
        Vec3 way = vec_sub(toward,
                           vec3(row[MAP_CENTRE].value, row[MAP_CENTRE + 1].value, row[MAP_CENTRE + 2].value));
        double yaw = atan2(-way.z, way.x);
        angles[0].value = clamp(yaw - clamp(yaw, -eyes_share, eyes_share), -MOST_YAW, MOST_YAW);
        angles[1].value = clamp(atan2(way.y, sqrt(way.x * way.x + way.z * way.z)), -MOST_PITCH, MOST_PITCH);
    }
    double yaw = heading + angles[0].value, pitch = angles[1].value;
    bearing->aimed_time = time;
    if (!fresh && fabs(yaw - bearing->yaw.to) + fabs(pitch - bearing->pitch.to) < STEP)
        return;
    double turn = hypot(yaw - trajectory_at(&bearing->yaw, time).value,
                        pitch - trajectory_at(&bearing->pitch, time).value);
    double duration =
        fresh ? natural_duration((Extent){.turn = turn}) : fmax(DURATION, bearing->yaw.end - time);
    bearing->yaw = trajectory_toward(&bearing->yaw, time, yaw, duration);
    bearing->pitch = trajectory_toward(&bearing->pitch, time, pitch, duration);
}

static Jet pitch_at(const Bearing *bearing, double time) {
    Jet pitch = trajectory_at(&bearing->pitch, time);
    double rate = 2 * M_PI / NOD_TIME, angle = rate * (time - bearing->nod_start);
    if (angle <= 0 || angle >= 2 * M_PI * NODS)
        return pitch;
    return (Jet){pitch.value - NOD / 2 * (1 - cos(angle)), pitch.slope - NOD / 2 * rate * sin(angle),
                 pitch.second_derivative - NOD / 2 * rate * rate * cos(angle)};
}

// The trunk stays near upright, so its rates are taken about the head's level axes.
void bearing_angles(const Bearing *bearing, const Mat3 *base, Vec3 spin, double time, double lead,
                    Jet angles[3]) {
    Jet yaw = trajectory_at(&bearing->yaw, time), pitch = pitch_at(bearing, time);
    if (lead > 0) {
        yaw.second_derivative = trajectory_at(&bearing->yaw, time + lead).second_derivative;
        pitch.second_derivative = pitch_at(bearing, time + lead).second_derivative;
    }
    Mat3 turn = rotation_from_yaw_pitch_roll(vec3(yaw.value, pitch.value, 0));
    Vec3 within = rotation_to_yaw_pitch_roll(mat_mul(mat_transpose(*base), turn)),
         ahead = vec_cross(vec_axis(1), turn.z);
    angles[0] = (Jet){within.x, yaw.slope - spin.y, yaw.second_derivative};
    angles[1] = (Jet){within.y, pitch.slope - vec_dot(spin, turn.z), pitch.second_derivative};
    angles[2] = (Jet){within.z, -vec_dot(spin, ahead), 0};
}
