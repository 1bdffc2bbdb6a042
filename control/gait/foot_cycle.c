// A foot through one stride: how long it is down, and how it rolls and lifts. The figures are our own.
#include "control/gait/gait.h"

static const double DOUBLE_SUPPORT = 0.2; // steps
// A walker's foot lands this share of a step ahead of its hip, and a runner's this share of its way on the
// ground.
static const double LANDING = 0.44, RUN_LANDING = 0.36;
// At an ordinary pace. The foot is first given only a share of its heel strike, and the leg's reach asks for
// the rest.
static const double HEEL_STRIKE = 18 * DEGREE, GIVEN_STRIKE = 0.6, PUSH_OFF = 64 * DEGREE,
                    CLIMBING_PUSH_OFF = 40 * DEGREE;
static const double LEAST_LIFT = 0.025, LIFT = 0.02, RUN_LIFT = 0.12; // legs, and the last is of the step
static const double MOST_DORSIFLEXION = 15 * DEGREE,
                    SWING_PLANTARFLEXION = 24 * DEGREE; // the second is off the first

double gait_stance_steps(const Gait *gait, const GaitShape *shape) {
    double running = gait_eased(gait, EASED_RUNNING), stride = gait_eased(gait, EASED_STRIDE),
           walking = 1 + DOUBLE_SUPPORT * (1 - ease((gait_vigour(gait, shape) - 1) / 0.2) / 2);
    return running > 0
               ? lerp(walking,
                      fmin(0.9, fmin(0.61 * shape->leg + 0.19 * stride, shape->leg) / (stride + 1e-9)),
                      running)
               : walking;
}

double gait_landing_steps(const Gait *gait, const GaitShape *shape) {
    double stance = gait_stance_steps(gait, shape);
    return lerp(lerp(stance / 2, LANDING, gait_eased(gait, EASED_AHEAD)), RUN_LANDING * stance,
                gait_eased(gait, EASED_RUNNING));
}

double gait_heel_strike(const Gait *gait, const GaitShape *shape) {
    return HEEL_STRIKE * square(fmin(gait_vigour(gait, shape), 1.1)) * gait_eased(gait, EASED_AHEAD) *
           (1 - gait_eased(gait, EASED_CLIMB)) * (1 - gait_eased(gait, EASED_RUNNING) / 2);
}

double gait_planted_pitch(const Gait *gait, const GaitShape *shape, double age) {
    if (age < DOUBLE_SUPPORT)
        return GIVEN_STRIKE * gait_heel_strike(gait, shape) * square(1 - age / DOUBLE_SUPPORT);
    double share = clamp((age / gait_stance_steps(gait, shape) - 0.55) / 0.45, 0, 1);
    return -lerp(PUSH_OFF, CLIMBING_PUSH_OFF, gait_eased(gait, EASED_CLIMB)) *
           fmin(1, gait_vigour(gait, shape)) * gait_eased(gait, EASED_AHEAD) * share * share * share;
}

FootPose gait_foot(const Gait *gait, const GaitShape *shape, int side) {
    const GaitFoot *foot = &gait->feet[side];
    double s = foot->swing;
    if (s == 0)
        return (FootPose){0, 0, gait_planted_pitch(gait, shape, gait->phase + (side == gait->swings)),
                          MOST_DORSIFLEXION};
    double high = LIFT * shape->leg * gait_vigour(gait, shape) +
                  RUN_LIFT * gait_eased(gait, EASED_STRIDE) * gait_eased(gait, EASED_RUNNING);
    int knot = min_int((int)(s * (SWING_KNOTS - 1)), SWING_KNOTS - 2);
    double over =
        lerp(foot->clears[knot], foot->clears[knot + 1], s * (SWING_KNOTS - 1) - knot) - foot->print.at.y;
    return (FootPose){
        gait->grounded && over > 0 ? over : 0,
        s * (1 - s) *
            (4 * LEAST_LIFT * shape->leg * (1 + gait_eased(gait, EASED_CLIMB)) + 6.75 * high * (1 - s)),
        lerp(-foot->heel_rise, GIVEN_STRIKE * gait_heel_strike(gait, shape), ease(s)),
        MOST_DORSIFLEXION -
            SWING_PLANTARFLEXION * gait_vigour(gait, shape) * ease(s / 0.2) * ease((1 - s) / 0.8)};
}
