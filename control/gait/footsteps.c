#include "control/gait/gait.h"

// Step length over cadence stays near 0.006 m for a step a minute, down to about 100 steps a minute
// (Murakami and Otaka 2017). This is a tall man's, in legs for a step a second. The other figures are our
// own.
static const double WALK_RATIO = 0.45, SLOWEST = 1.6, LONGEST_STEP = 1, FASTEST = 7;
static const double DOUBLE_SUPPORT = 0.2; // of a step
// A foot lands this share of a step ahead of its hip. Steps hurry so that the other ends up within so many
// legs.
static const double LANDING = 0.42, FARTHEST = 0.62;
// Standing feet stay put until they are this far from their places.
static const double SLACK = 0.04, SLACK_TURN = 20 * DEGREE, SLOW = 0.05;
// The trunk sways, and the knees bend, as for a step of at least so many legs.
static const double SHORTEST_STEP = 0.25, STRIDE_TIME = 0.1;
// At an ordinary pace.
static const double SIDE_SWAY = 0.02, YAW_SWAY = 3 * DEGREE, ROLL_SWAY = 1.5 * DEGREE,
                    PITCH_SWAY = 0.7 * DEGREE, LEAN = 2 * DEGREE;
static const double LIFT = 0.05, LEAST_LIFT = 0.03, HEEL_STRIKE = 16 * DEGREE;

static Footprint place_for(const GaitShape *shape, const Root *root, int side, double later) {
    double heading = root->now[HEADING].value + clamp(root->now[HEADING].slope * later, -0.5, 0.5);
    Vec3 ahead = vec_limit(vec_scale(root_velocity(root), later), 3 * shape->leg);
    return (Footprint){vec_add(vec_add(root_position(root), ahead),
                               quat_apply(quat_about(vec_axis(1), heading), shape->stance[side])),
                       heading};
}

Gait gait_standing(const GaitShape *shape, const Root *root) {
    return (Gait){.feet = {place_for(shape, root, 0, 0), place_for(shape, root, 1, 0)}};
}

static bool is_settled(const Gait *gait, const GaitShape *shape, const Root *root) {
    bool settled = vec_length(root_velocity(root)) < SLOW;
    for (int side = 0; side < 2 && settled; side++) {
        Footprint place = place_for(shape, root, side, 0);
        settled = vec_distance(place.at, gait->feet[side].at) < SLACK &&
                  fabs(place.heading - gait->feet[side].heading) < SLACK_TURN;
    }
    return settled;
}

// The steps a second that leave the standing foot within reach when the other lands.
static double haste(const Gait *gait, const GaitShape *shape, const Root *root, double speed) {
    int stands = gait->swings == 0;
    Vec3 behind = vec_sub(place_for(shape, root, stands, 0).at, gait->feet[stands].at),
         way = vec_unit(root_velocity(root));
    Vec3 trailing = vec_sub(place_for(shape, root, !stands, 0).at, gait->feet[!stands].at);
    double room = FARTHEST * shape->leg - vec_dot(behind, way),
           trailing_room = (FARTHEST + 0.15) * shape->leg - vec_dot(trailing, way);
    return speed * fmax((1 - gait->phase) / fmax(room, 0.01),
                        (DOUBLE_SUPPORT - gait->phase) / fmax(trailing_room, 0.01));
}

static double swing_share(const Gait *gait) {
    return clamp((gait->phase - DOUBLE_SUPPORT) / (1 - DOUBLE_SUPPORT), 0, 1);
}

// A foot in the air closes the same share of its distance as an eased move would, to a place that may move.
static void swing_foot(Gait *gait, const GaitShape *shape, const Root *root, double phase, double overshoot) {
    Footprint *foot = &gait->feet[gait->swings != 0];
    double before = ease(swing_share(gait));
    gait->phase = phase;
    double share = (ease(swing_share(gait)) - before) / fmax(1 - before, 1e-9);
    Footprint place =
        place_for(shape, root, gait->swings != 0, (1 - phase + LANDING) / gait->rate - overshoot);
    *foot = (Footprint){vec_lerp(foot->at, place.at, share), lerp(foot->heading, place.heading, share)};
}

void gait_advance(Gait *gait, const GaitShape *shape, const Root *root, double seconds) {
    double speed = vec_length(root_velocity(root)), stride = 0;
    if (gait->rate > 0 || !is_settled(gait, shape, root)) {
        double cadence =
            fmax(SLOWEST, fmax(sqrt(speed / (WALK_RATIO * shape->leg)), speed / (LONGEST_STEP * shape->leg)));
        gait->rate = fmin(FASTEST, fmax(cadence, haste(gait, shape, root, speed)));
        double phase = gait->phase + gait->rate * seconds;
        swing_foot(gait, shape, root, fmin(phase, 1), fmax(0, phase - 1) / gait->rate);
        if (phase >= 1) {
            gait->swings = 1 - gait->swings;
            gait->phase = 0;
            gait->rate *= !is_settled(gait, shape, root);
            if (gait->rate > 0)
                swing_foot(gait, shape, root, phase - 1, 0);
        }
        stride = clamp(speed / cadence, SHORTEST_STEP * shape->leg, LONGEST_STEP * shape->leg);
    }
    double share = seconds / (STRIDE_TIME + seconds);
    gait->stride[0] = lerp(gait->stride[0], stride, share);
    gait->stride[1] =
        gait->stride[0] + gait->stride[1] < 1e-6 ? 0 : lerp(gait->stride[1], gait->stride[0], share);
}

// The stride as a point on the unit circle, with its rate in radians a second. It is at 1, 0 as the left heel
// lands.
typedef struct {
    double cosine, sine, rate;
} Cycle;

static Cycle cycle_at(const Gait *gait, double later) {
    double angle = M_PI * (gait->swings + gait->phase + gait->rate * later);
    return (Cycle){cos(angle), sin(angle), M_PI * gait->rate};
}

static Cycle doubled(Cycle c) {
    return (Cycle){c.cosine * c.cosine - c.sine * c.sine, 2 * c.sine * c.cosine, 2 * c.rate};
}

// A cosine whose peak comes this share of its period late.
static inline Jet wave(Cycle c, double delay, double size) {
    double cosine = c.cosine * cos(2 * M_PI * delay) + c.sine * sin(2 * M_PI * delay),
           sine = c.sine * cos(2 * M_PI * delay) - c.cosine * sin(2 * M_PI * delay);
    return (Jet){size * cosine, -size * c.rate * sine, -size * c.rate * c.rate * cosine};
}

Jet gait_arm_swing(const Gait *gait, const GaitShape *shape, double later) {
    return wave(cycle_at(gait, later), 0, gait_vigour(gait, shape));
}

// The sway is small, so its rates add to the heading's as if they were about fixed axes.
TrunkMotion gait_trunk_motion(const Gait *gait, const GaitShape *shape, const Root *root, double later) {
    Jet place[ROOT_VALUES];
    for (int i = 0; i < ROOT_VALUES; i++)
        place[i] = jet_ahead(root->now[i], later);
    double vigour = gait_vigour(gait, shape),
           drop = shape->leg - sqrt(square(shape->leg) - square(LANDING * gait->stride[1]));
    Cycle stride = cycle_at(gait, later), step = doubled(stride);
    Jet side = wave(stride, 0.3, -SIDE_SWAY * vigour), bob = wave(step, 0.05, -0.38 * drop);
    Jet yaw = wave(stride, 0, YAW_SWAY * vigour), roll = wave(stride, 0.25, -ROLL_SWAY * vigour),
        pitch = wave(step, 0.25, PITCH_SWAY * vigour);
    Jet heading = place[HEADING];
    Vec3 up = vec_axis(1), ahead = heading_direction(heading.value), right = vec_cross(ahead, up);
    TrunkMotion c = {.frame.rotation = rotation_from_yaw_pitch_roll(
                         vec3(heading.value + yaw.value, pitch.value - LEAN * vigour, roll.value)),
                     .spin = vec_step(vec_step(vec_scale(up, heading.slope + yaw.slope), right, pitch.slope),
                                      ahead, roll.slope),
                     .angular_acceleration =
                         vec_step(vec_step(vec_scale(up, heading.second_derivative + yaw.second_derivative),
                                           right, pitch.second_derivative),
                                  ahead, roll.second_derivative)};
    Vec3 out = vec_step(vec_scale(ahead, shape->pivot.x), right, shape->pivot.z + side.value),
         turning = vec_cross(up, out);
    Vec3 pivot = vec_add(
        vec3(place[0].value, place[1].value + shape->pivot.y + bob.value - 0.65 * drop, place[2].value), out);
    Vec3 velocity = vec_step(
        vec_step(vec3(place[0].slope, place[1].slope + bob.slope, place[2].slope), right, side.slope),
        turning, heading.slope);
    Vec3 acceleration =
        vec_step(vec_step(vec3(place[0].second_derivative, place[1].second_derivative + bob.second_derivative,
                               place[2].second_derivative),
                          right, side.second_derivative),
                 turning, heading.second_derivative);
    acceleration =
        vec_step(vec_step(acceleration, out, -square(heading.slope)), ahead, 2 * heading.slope * side.slope);
    Vec3 arm = vec_scale(mat_apply(&c.frame.rotation, shape->pivot), -1), sweep = vec_cross(c.spin, arm);
    c.frame.origin = vec_add(pivot, arm);
    c.velocity = vec_add(velocity, sweep);
    c.acceleration =
        vec_add(acceleration, vec_add(vec_cross(c.angular_acceleration, arm), vec_cross(c.spin, sweep)));
    return c;
}

void gait_foot_air(const Gait *gait, const GaitShape *shape, int side, double *lift, double *toes_up) {
    double vigour = gait_vigour(gait, shape), s = swing_share(gait);
    bool swings = side == (gait->swings != 0);
    *lift = swings ? s * (1 - s) * (4 * LEAST_LIFT + 6.75 * LIFT * vigour * (1 - s)) : 0;
    *toes_up = HEEL_STRIKE * vigour * (swings ? ease(2.5 * s - 1.5) : 1 - ease(gait->phase / DOUBLE_SUPPORT));
}
