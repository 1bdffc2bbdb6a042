#include "control/swimming/swim.h"

static const double SPEED_SMOOTHING = 0.25, STROKE_SMOOTHING = 0.05; // s
static const double SPEED_GAIN = 1, TRIM_RATE = 1.5;                 // the second in 1/s
static const double MOST_TRIM = 0.4;                                 // of the speed that is wanted
static const double FULL_FINS = 1.5; // lengths a second, above which the fins need less of an angle
static const double MOST_FIN = 40 * DEGREE, ROLL_GAIN = 0.5;
// With the goal further behind than this, a turn that has begun keeps its side.
static const double NEARLY_BEHIND = 150 * DEGREE;

Swim swim_start(Vec3 forward, double phase) {
    return (Swim){phase, {forward, forward}, .speed = 0};
}

static double rise_of(Vec3 way) {
    return atan2(way.y, hypot(way.x, way.z));
}

// Below the slowest beat's speed, the beat grows weaker, and speed goes about as its size.
static void set_pace(Stroke *stroke, const SwimGait *gait, double speed) {
    const Beat *beats = gait->beats;
    stroke->vigour = clamp(speed / fmax(beats->speed, 1e-3), 0, 1);
    stroke->pace = 0;
    for (int b = 1; b < BEATS && speed > beats[b - 1].speed && beats[b].speed > beats[b - 1].speed; b++)
        stroke->pace = b - 1 + fmin(1, (speed - beats[b - 1].speed) / (beats[b].speed - beats[b - 1].speed));
}

static Stroke find_stroke(Swim *swim, const SwimGait *gait, Vec3 way, double speed, double period) {
    const double *c = gait->steering;
    Vec3 now = swim->forward[0], before = swim->forward[1];
    double heading = heading_of(now), error = remainder(heading_of(way) - heading, 2 * M_PI),
           yaw_rate = remainder(heading - heading_of(before), 2 * M_PI) / c[STEER_SMOOTHING],
           pitch = rise_of(now), pitch_rate = (pitch - rise_of(before)) / c[STEER_SMOOTHING];
    if (fabs(error) > NEARLY_BEHIND && swim->stroke.turn != 0)
        error = copysign(error, swim->stroke.turn);
    Stroke stroke = {
        .turn = speed > 0 ? clamp(c[STEER_YAW_GAIN] * (error - c[STEER_YAW_LEAD] * yaw_rate), -1, 1) : 0,
        .climb =
            c[STEER_PITCH_GAIN] / fmax(1, swim->speed / FULL_FINS) *
            (clamp(rise_of(way), -STEEPEST_SWIM, STEEPEST_SWIM) - pitch - c[STEER_PITCH_LEAD] * pitch_rate),
        .brake = speed > 0 ? smoothstep(1.3 * speed + 0.3, 1.5 * speed + 0.6, swim->speed) : 1};
    speed /= 1 + c[STEER_SLOWING] * smoothstep(20 * DEGREE, 90 * DEGREE, fabs(error));
    if (fabs(speed - swim->speed) < MOST_TRIM * speed)
        swim->speed_trim += TRIM_RATE * (speed - swim->speed) * period;
    swim->speed_trim = clamp(swim->speed_trim, -MOST_TRIM * speed, MOST_TRIM * speed);
    set_pace(&stroke, gait, speed > 0 ? speed + SPEED_GAIN * (speed - swim->speed) + swim->speed_trim : 0);
    return stroke;
}

void swim_steer(Swim *swim, const SwimGait *gait, const SwimSenses *senses, Vec3 way, double speed,
                double period) {
    double share = period / (period + gait->steering[STEER_SMOOTHING]),
           eased = period / (period + STROKE_SMOOTHING);
    swim->forward[0] = vec_lerp(swim->forward[0], senses->axes.x, share);
    swim->forward[1] = vec_lerp(swim->forward[1], swim->forward[0], share);
    swim->speed = lerp(swim->speed, vec_dot(senses->velocity, vec_unit(swim->forward[0])),
                       period / (period + SPEED_SMOOTHING));
    Stroke wanted = find_stroke(swim, gait, way, speed, period), *own = &swim->stroke;
    *own = (Stroke){lerp(own->pace, wanted.pace, eased), lerp(own->vigour, wanted.vigour, eased),
                    lerp(own->turn, wanted.turn, eased), clamp(wanted.climb, -MOST_FIN, MOST_FIN),
                    lerp(own->brake, wanted.brake, eased)};
}

// A fish that turned toward a point inside its tightest circle would orbit it. So it first swims on. It does
// so too for one that is too steep, since it climbs poorly in a turn.
Vec3 swim_way_to(const Swim *swim, const SwimGait *gait, Vec3 offset) {
    double heading = heading_of(swim->forward[0]), error = remainder(heading_of(offset) - heading, 2 * M_PI),
           diameter = 2 * gait->steering[STEER_RADIUS];
    if (fabs(error) > 45 * DEGREE && fabs(rise_of(offset)) > STEEPEST_SWIM)
        return vec_step(way_of_heading(heading), vec_axis(1), copysign(tan(STEEPEST_SWIM), offset.y));
    if (fabs(error) < 45 * DEGREE || hypot(offset.x, offset.z) > diameter * fabs(sin(error)))
        return offset;
    return vec_step(vec_scale(way_of_heading(heading), diameter), vec_axis(1), offset.y / 2);
}

void swim_beat(Swim *swim, const SwimGait *gait, int pairs, double period, double *signals) {
    const Stroke *stroke = &swim->stroke;
    const Beat *slower = &gait->beats[min_int((int)stroke->pace, BEATS - 2)], *faster = slower + 1;
    const SwimTurn *turn = &gait->turns[stroke->turn < 0];
    double share = stroke->pace - (double)(slower - gait->beats), turning = fabs(stroke->turn);
    swim->phase =
        fmod(swim->phase + 2 * M_PI * period * lerp(slower->frequency, faster->frequency, share), 2 * M_PI);
    double cosine = stroke->vigour * cos(swim->phase), sine = stroke->vigour * sin(swim->phase);
    for (int p = 0; p < pairs; p++)
        signals[p] =
            (1 + turning * turn->gains[p]) * (cosine * lerp(slower->cosines[p], faster->cosines[p], share) +
                                              sine * lerp(slower->sines[p], faster->sines[p], share)) +
            turning * turn->bends[p];
}

// A fin behind the centre of mass raises the nose by pushing down. The two sides differ to keep the body
// upright. A braking fin stands across the flow, and those in front and behind turn opposite ways, so that
// their lifts cancel.
double swim_fin_angle(const Swim *swim, const SwimSenses *senses, const Fin *fin) {
    double climb = fin->centre.x > 0 ? swim->stroke.climb : -swim->stroke.climb,
           roll = -ROLL_GAIN * senses->axes.z.y * ((fin->centre.z > 0) - (fin->centre.z < 0));
    return lerp(climb + roll, copysign(M_PI / 2, -fin->centre.x), swim->stroke.brake);
}

void twitches_at(const Twitches *twitches, int pairs, double time, double *signals) {
    double place = fmod(time / twitches->interval, TWITCH_KNOTS);
    int knot = (int)place;
    for (int p = 0; p < pairs; p++)
        signals[p] = lerp(clamp(twitches->signals[p][knot], -1, 1),
                          clamp(twitches->signals[p][(knot + 1) % TWITCH_KNOTS], -1, 1), place - knot);
}
