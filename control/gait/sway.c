// How the trunk and the arms move with the steps, and while someone stands. The figures are our own.
#include "control/gait/gait.h"

// At an ordinary pace; lengths are in legs.
static const double SIDE_SWAY = 0.023, YAW_SWAY = 3 * DEGREE, ROLL_SWAY = 1.2 * DEGREE,
                    PITCH_SWAY = 0.7 * DEGREE, LEAN = 3.5 * DEGREE;
static const double RUN_LEAN = 4 * DEGREE, CLIMB_LEAN = 4 * DEGREE; // more
// With the weight on one leg, the hips go over it, tilt down toward the other, and sink so that it stays
// straight.
static const double SHIFT = 0.035, SHIFT_ROLL = 1.2 * DEGREE, SHIFT_DROP = 0.003;
static const double STANDING_SWAY = 0.007, STANDING_PITCH = 0.4 * DEGREE, BREATH_PITCH = 0.35 * DEGREE;
static const double IDLE_ONSET = 2; // s

// A point on the unit circle, with its rate in radians a second.
typedef struct {
    double cosine, sine, rate;
} Cycle;

static Cycle cycle_of(double angle, double rate) {
    return (Cycle){cos(angle), sin(angle), rate};
}

// It is at 1, 0 as the left heel lands.
static Cycle stride_cycle(const Gait *gait, double later) {
    return cycle_of(M_PI * (gait->swings + gait->phase + gait->rate * later), M_PI * gait->rate);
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

static Jet jet_step(Jet from, Jet way, double amount) {
    return (Jet){from.value + amount * way.value, from.slope + amount * way.slope,
                 from.second_derivative + amount * way.second_derivative};
}

// (3x - x³) / 2, with which a wave dwells at its ends.
static Jet dwelling(Jet x) {
    double slope = 1.5 * (1 - x.value * x.value);
    return (Jet){x.value * (1.5 - x.value * x.value / 2), slope * x.slope,
                 slope * x.second_derivative - 3 * x.value * x.slope * x.slope};
}

Jet gait_arm_swing(const Gait *gait, const GaitShape *shape, double later) {
    return wave(stride_cycle(gait, later), 0,
                gait_vigour(gait, shape) * gait->style.arm_swing *
                    (1 + 0.6 * gait_eased(gait, EASED_RUNNING)));
}

// The hips' place from the root, and their turn, in the axes of its heading.
typedef struct {
    Jet ahead, up, side;  // m
    Jet yaw, pitch, roll; // rad
} Sway;

static Sway stepping_sway(const Gait *gait, const GaitShape *shape, double later) {
    double vigour = gait_vigour(gait, shape), size = vigour * gait->style.sway,
           running = gait_eased(gait, EASED_RUNNING), bob = gait_eased(gait, EASED_BOB) / 2;
    Cycle stride = stride_cycle(gait, later), step = doubled(stride);
    Sway sway = {.up = running > 0 ? wave(step, running * gait_stance_steps(gait, shape) / 2, -bob)
                                   : wave(step, 0, -bob),
                 .side = wave(stride, 0.3, -SIDE_SWAY * shape->leg * size * (1 - 0.7 * running)),
                 .yaw = wave(stride, 0, YAW_SWAY * size),
                 .pitch = wave(step, 0.25, PITCH_SWAY * size),
                 .roll = wave(stride, 0.25, -ROLL_SWAY * size)};
    sway.up.value -= bob + gait_eased(gait, EASED_CROUCH);
    sway.pitch.value -= gait->style.lean * (LEAN * vigour * vigour * gait_eased(gait, EASED_AHEAD) +
                                            RUN_LEAN * running + CLIMB_LEAN * gait_eased(gait, EASED_CLIMB));
    return sway;
}

static void add_idling(const Gait *gait, const GaitShape *shape, double later, Sway *sway) {
    double size = ease(gait->idle_time / IDLE_ONSET) * ease(1 - 4 * gait_vigour(gait, shape));
    if (size == 0)
        return;
    Jet waves[IDLE_MOTIONS];
    for (int i = 0; i < IDLE_MOTIONS; i++) {
        double rate = gait->style.rates[i];
        waves[i] = wave(cycle_of(gait->style.phases[i] + rate * (gait->idle_time + gait->idles * later),
                                 gait->idles * rate),
                        0, 1);
    }
    Jet shift = dwelling(dwelling(waves[IDLE_SHIFT]));
    sway->side = jet_step(sway->side, shift, size * SHIFT * shape->leg);
    sway->roll = jet_step(sway->roll, shift, -size * SHIFT_ROLL);
    sway->up.value -= size * SHIFT_DROP * shape->leg * (0.2 + square(shift.value));
    sway->ahead = jet_step(sway->ahead, waves[IDLE_SWAY], size * STANDING_SWAY * shape->leg);
    sway->pitch = jet_step(jet_step(sway->pitch, waves[IDLE_SWAY], -size * STANDING_PITCH),
                           waves[IDLE_BREATH], size * BREATH_PITCH);
}

// The sway is small, so its rates add to the heading's as if they were about fixed axes.
TrunkMotion gait_trunk_motion(const Gait *gait, const GaitShape *shape, const Root *root, double later) {
    Jet place[ROOT_VALUES];
    for (int i = 0; i < ROOT_VALUES; i++)
        place[i] = jet_ahead(root->now[i], later);
    Sway sway = stepping_sway(gait, shape, later);
    add_idling(gait, shape, later, &sway);
    Jet heading = place[HEADING], yaw = jet_step(heading, sway.yaw, 1),
        height = jet_step(place[1], sway.up, 1);
    Vec3 up = vec_axis(1), ahead = heading_direction(heading.value), right = vec_cross(ahead, up);
    TrunkMotion c = {
        .frame.rotation = rotation_from_yaw_pitch_roll(vec3(yaw.value, sway.pitch.value, sway.roll.value)),
        .spin = vec_step(vec_step(vec_scale(up, yaw.slope), right, sway.pitch.slope), ahead, sway.roll.slope),
        .angular_acceleration =
            vec_step(vec_step(vec_scale(up, yaw.second_derivative), right, sway.pitch.second_derivative),
                     ahead, sway.roll.second_derivative)};
    Vec3 out = vec_step(vec_scale(ahead, shape->pivot.x + sway.ahead.value), right,
                        shape->pivot.z + sway.side.value),
         drift = vec_step(vec_scale(ahead, sway.ahead.slope), right, sway.side.slope),
         turning = vec_cross(up, out);
    Vec3 pivot = vec_add(vec3(place[0].value, height.value + shape->pivot.y, place[2].value), out),
         velocity = vec_step(vec_add(vec3(place[0].slope, height.slope, place[2].slope), drift), turning,
                             heading.slope),
         acceleration =
             vec3(place[0].second_derivative, height.second_derivative, place[2].second_derivative);
    acceleration = vec_step(vec_step(acceleration, ahead, sway.ahead.second_derivative), right,
                            sway.side.second_derivative);
    acceleration =
        vec_step(vec_step(acceleration, turning, heading.second_derivative), out, -square(heading.slope));
    acceleration = vec_step(acceleration, vec_cross(up, drift), 2 * heading.slope);
    Vec3 arm = vec_scale(mat_apply(&c.frame.rotation, shape->pivot), -1), sweep = vec_cross(c.spin, arm);
    c.frame.origin = vec_add(pivot, arm);
    c.velocity = vec_add(velocity, sweep);
    c.acceleration =
        vec_add(acceleration, vec_add(vec_cross(c.angular_acceleration, arm), vec_cross(c.spin, sweep)));
    return c;
}

TrunkMotion trunk_taken_on(const TrunkMotion *motion, Vec3 pivot, double seconds) {
    Vec3 at = frame_apply(&motion->frame, pivot), velocity = velocity_at(trunk_velocity(motion), at);
    Mat3 turn = mat_mul(rotation_from_vector(vec_scale(motion->spin, seconds)), motion->frame.rotation);
    Vec3 arm = mat_apply(&turn, pivot);
    return (TrunkMotion){.frame = {turn, vec_sub(vec_step(at, velocity, seconds), arm)},
                         .velocity = vec_sub(velocity, vec_cross(motion->spin, arm)),
                         .spin = motion->spin};
}
