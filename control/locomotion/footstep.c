#include "control/locomotion/footstep.h"

static const double SOONEST = 0.1;        // s within which no path is asked to end, as it would need too much
static const double MOST_LIFTING = 25;    // m/s²
static const double MOST_FOLLOWING = 60;  // m/s²
static const double MOST_CROSSING = 0.25; // m
// The feet are abreast within this many metres, and are then pushed apart by this many m/s² for each metre
// that they lack.
static const double ABREAST = 0.25, PARTING = 300;
static const double FORESIGHT = 0.07; // s with which a foot keeps from the ground and from the other

// The capture point at touchdown, from the stance ankle. It runs from the centre of pressure as e^(ω t).
static Vec3 capture_at_touchdown(const GaitPlan *plan, const GaitView *view, Vec3 pressure, double left) {
    pressure.x =
        fmin(pressure.x + view->tuning->pressure_travel * plan->now.velocity.x * fmax(0, 1 - plan->progress),
             view->biped->legs[plan->stance].ball);
    return vec_step(pressure, vec_sub(view->escape, pressure), exp(view->omega * left));
}

// From the stance ankle. A foot that lands short of the capture point lets the body go on that way.
static Vec3 wanted_footfall(const GaitPlan *plan, const GaitView *view, Vec3 capture) {
    const GaitTuning *t = view->tuning;
    Vec3 velocity = plan->now.velocity;
    double out = side_sign(!plan->stance),
           behind = view->style.foot_behind + t->backward_behind * fmin(0, velocity.x) +
                    t->slope_behind * view->uphill,
           outside = view->style.foot_outside + t->backward_outside * fmax(0, -velocity.x),
           sidestep = velocity.z * (velocity.z * out > 0 ? t->sidestep_lead : t->sidestep_trail),
           bank = plan->turning * (t->turn_outside + t->turn_bank * velocity.x);
    return vec_add(vec_add(plan->foot_shift, plan->now.foot_shift),
                   vec3(view->style.foot_gain * capture.x - behind, 0,
                        t->side_gain * capture.z + out * outside - sidestep + bank));
}

// A foot may cross before the other only once it has passed it.
static Vec3 within_reach(const GaitPlan *plan, const GaitView *view, Vec3 footfall, Vec3 foot, double left) {
    const GaitTuning *t = view->tuning;
    Vec3 hip = vec_step(joint_centre(view->estimate->pose, view->biped->legs[!plan->stance].thigh),
                        view->body->velocity, left);
    hip = mat_unapply(&view->axes, vec_sub(hip, view->feet[plan->stance].ankle));
    double out = side_sign(!plan->stance),
           ahead = clamp(footfall.x, hip.x - t->farthest_behind, hip.x + t->farthest_ahead),
           crossing = foot.x > t->cross_from ? clamp(ahead - t->cross_beyond, 0, MOST_CROSSING) : 0;
    if (view->biped->planar)
        return vec3(ahead, 0, foot.z);
    return vec3(ahead, 0,
                out * fmax(fmin(out * footfall.z, out * hip.z + t->farthest_out), t->feet_apart - crossing));
}

// The first acceleration of a cubic that covers a gap in this time, between these speeds.
static double cubic(double gap, double speed, double last_speed, double time) {
    return (6 * gap / time - 4 * speed - 2 * last_speed) / time;
}

// It rises to its height, and then comes down; it goes on down if the ground is lower than was thought.
static double lifting(const GaitPlan *plan, const GaitView *view, Vec3 footfall, double duration) {
    const GaitStyle *style = &view->style;
    double ankle_height = view->biped->legs[!plan->stance].ankle_height,
           rising = (style->lift_at - plan->progress) * duration, left = (1 - plan->progress) * duration;
    if (rising > SOONEST / 2) {
        Vec3 under = vec_lerp(plan->swing, footfall, 1.0 / 3);
        return cubic(ground_height(view->estimate, under) + ankle_height + style->lift - plan->swing.y,
                     plan->swing_velocity.y, 0, fmax(rising, SOONEST));
    }
    double time = fmax(left, SOONEST), height = ground_height(view->estimate, footfall) + ankle_height -
                                                view->tuning->landing_depth -
                                                style->landing_speed * (time - left);
    return cubic(height - plan->swing.y, plan->swing_velocity.y, -style->landing_speed, time);
}

// What keeps the foot off the ground in mid-swing, and clear of the other.
static Vec3 avoidance(const GaitPlan *plan, const GaitView *view, Vec3 foot) {
    const GaitTuning *t = view->tuning;
    const Foot *own = &view->feet[!plan->stance];
    double out = side_sign(!plan->stance),
           middle = clamp(fmin(plan->progress, 0.85 - plan->progress) / 0.15, 0, 1),
           low = t->clearance - own->clearance - FORESIGHT * own->clearance_rate,
           near = t->feet_apart - out * (foot.z + FORESIGHT * vec_dot(own->ankle_velocity, view->axes.z)),
           abreast = !view->biped->planar *
                     clamp(fmin(t->cross_from - foot.x, foot.x + 2 * ABREAST) / ABREAST, 0, 1);
    return vec_step(vec3(0, middle * t->clearance_gain * fmax(0, low), 0), view->axes.z,
                    out * abreast * PARTING * fmax(0, near));
}

Vec3 footstep_advance(GaitPlan *plan, const GaitView *view, Vec3 pressure) {
    const GaitTuning *t = view->tuning;
    const Foot *own = &view->feet[!plan->stance];
    Vec3 stance = view->feet[plan->stance].ankle,
         foot = mat_unapply(&view->axes, vec_sub(own->ankle, stance));
    double duration = view->style.swing_time / plan->hurry, left = fmax(0, 1 - plan->progress) * duration,
           travel = fmax((view->style.arrival - fmin(plan->progress, 1)) * duration, SOONEST);
    Vec3 footfall = wanted_footfall(plan, view, capture_at_touchdown(plan, view, pressure, left));
    footfall = vec_add(stance, mat_apply(&view->axes, within_reach(plan, view, footfall, foot, left)));
    Vec3 planned = vec_limit(vec3(cubic(footfall.x - plan->swing.x, plan->swing_velocity.x, 0, travel), 0,
                                  cubic(footfall.z - plan->swing.z, plan->swing_velocity.z, 0, travel)),
                             t->most_swing * square(plan->hurry));
    planned.y = clamp(lifting(plan, view, footfall, duration), -MOST_LIFTING, MOST_LIFTING);
    planned = vec_add(planned, avoidance(plan, view, foot));
    Vec3 rates = {t->swing_rate, t->lift_rate, t->swing_rate},
         error = vec_step(vec_times(rates, vec_sub(plan->swing, own->ankle)),
                          vec_sub(plan->swing_velocity, own->ankle_velocity), 2 * t->swing_damping);
    plan->swing_velocity = vec_step(plan->swing_velocity, planned, view->period);
    plan->swing = vec_step(plan->swing, plan->swing_velocity, view->period);
    return vec_limit(vec_add(planned, vec_times(rates, error)), MOST_FOLLOWING);
}
