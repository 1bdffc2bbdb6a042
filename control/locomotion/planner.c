#include "control/locomotion/planner.h"

#include "base/rigid.h"
#include "control/gait/root.h"
#include "control/locomotion/support.h"

// How fast the plan follows its goal.
static const double SPEEDING = 0.7;                          // m/s²
static const double TURNING = 72 * DEGREE, TURN_TIME = 0.12; // rad/s, and s in which that is taken up
static const double CORNERING = 1.7;                         // m/s²
static const double CROUCHING = 0.7;                         // 1/s
static const double FIRST_SPEED = 0.3;                       // m/s, at the most, in the first step
static const double STOPPED = 0.15, FACED = 3 * DEGREE;      // m/s; rad
static const double CALM = 0.4;                              // the alarm below which the speed is corrected
static const double MOST_FOOT_SHIFT = 0.15;                  // m
// The ankles would undo a shift of the feet, so each metre of it also counts as so many m/s of excess speed.
static const double SHIFT_SPEED = 4;
enum { STARTING_STEPS = 6 };
// A standing body waits this many seconds before a step that saves it, one that starts it, and one that
// tidies its feet; and gives up shifting its weight after the last.
static const double SAVING_WAIT = 0.08, STARTING_WAIT = 0.3, TIDYING_WAIT = 0.8, LONGEST_SHIFT = 2;
// Feet are tidy within this stagger, and between these widths, in metres.
static const double STAGGER = 0.15, NARROWEST = 0.1, WIDEST = 0.3;
static const double LANDED = 0.15;       // weights on a foot
static const double EARLIEST = 0.6;      // the share of a swing before which a touch is a scuff
static const double HALF_UNLOADED = 0.5; // weights on the foot that is to make a first step
static const double FALLEN = 0.68, FALLEN_CROUCHING = 0.45; // of the upright height of the centre of mass

bool gait_is_too_low(const GaitPlan *plan, const Biped *biped, double height) {
    return !(height > (plan->now.crouch > 0 ? FALLEN_CROUCHING : FALLEN) * biped->height);
}

static double toward(double value, double goal, double most) {
    return value + clamp(goal - value, -most, most);
}

static double turn_left(const GaitPlan *plan, const GaitGoal *goal) {
    return angle_near(goal->facing, plan->now.facing) - plan->now.facing;
}

static bool wants_to_go(const GaitPlan *plan, const GaitGoal *goal) {
    return vec_length(goal->velocity) > 0 || fabs(turn_left(plan, goal)) > FACED;
}

// A body that has been pushed to another speed takes that speed's style, and comes back from there.
static void follow_goal(GaitPlan *plan, const GaitGoal *goal, const GaitView *view) {
    GaitGoal *now = &plan->now;
    bool stays = plan->phase == GAIT_STANDING && !wants_to_go(plan, goal);
    now->crouch = toward(now->crouch, stays ? goal->crouch : 0, CROUCHING * view->period);
    if (!gait_is_stepping(plan)) {
        plan->turning = 0;
        return;
    }
    double speed = vec_dot(view->body->velocity, heading_direction(now->facing)),
           fastest = fmin(TURNING, CORNERING / fmax(fabs(now->velocity.x), STOPPED));
    plan->turning = lerp(plan->turning, toward(0, turn_left(plan, goal) / (3 * TURN_TIME), fastest),
                         view->period / TURN_TIME);
    now->facing += plan->turning * view->period;
    now->velocity =
        vec_add(now->velocity, vec_limit(vec_sub(goal->velocity, now->velocity), SPEEDING * view->period));
    now->foot_shift = goal->foot_shift;
    now->excess = goal->excess;
    now->velocity.x = toward(speed, now->velocity.x, view->tuning->speed_slack);
}

static void look(const GaitPlan *plan, GaitView *view) {
    view->style = gait_style_at(view->tuning, plan->now.velocity.x, plan->alarm);
    view->axes = rotation_about(vec_axis(1), plan->now.facing);
    view->capture = vec_level(vec_step(view->body->centre, view->body->velocity, 1 / view->omega));
    view->escape =
        mat_unapply(&view->axes, vec_sub(view->capture, vec_level(view->feet[plan->stance].ankle)));
    view->escape.z *= !view->biped->planar;
    view->excess = vec_sub(mat_unapply(&view->axes, vec_level(view->body->velocity)), plan->now.velocity);
    view->excess.x += SHIFT_SPEED * plan->foot_shift.x + plan->now.excess;
    view->uphill = vec_dot(view->estimate->slope, view->axes.x);
}

static void enter(GaitPlan *plan, GaitPhase phase) {
    plan->phase = phase;
    plan->time = plan->progress = 0;
}

static void begin_double_support(GaitPlan *plan, int stance, double duration, double push) {
    enter(plan, GAIT_DOUBLE_SUPPORT);
    plan->stance = stance;
    plan->duration = duration;
    plan->push = fmax(0, push);
}

static void begin_stepping(GaitPlan *plan, int stance, double duration) {
    begin_double_support(plan, stance, duration, HALF_UNLOADED);
    plan->steps = 0;
    plan->foot_shift = plan->pressure_shift = vec3(0, 0, 0);
}

static Support support_of_capture(const GaitView *view, double margin) {
    const GaitTuning *tuning = view->tuning;
    return support_under(
        view, view->capture,
        (SoleLimits){tuning->step_behind, tuning->step_ahead, tuning->step_aside, margin, 0.02});
}

static bool is_outside(Support support) {
    return vec_length(support.beyond) > 1e-3;
}

// From the left ankle to the right.
static Vec3 feet_span(const GaitView *view) {
    return mat_unapply(&view->axes, vec_sub(view->feet[0].ankle, view->feet[1].ankle));
}

// The foot on the side of the fall steps; or else the one that is left behind, or the one that bears less.
static int foot_that_saves(const GaitPlan *plan, const GaitView *view, Support support) {
    Vec3 beyond = mat_unapply(&view->axes, support.beyond), span = feet_span(view);
    if (plan->phase == GAIT_SHIFTING && plan->time > SAVING_WAIT && beyond.z * side_sign(plan->stance) <= 0)
        return !plan->stance;
    if (fabs(span.x) > STAGGER && 2 * fabs(beyond.x) > fabs(beyond.z))
        return span.x * beyond.x > 0;
    return 2 * fabs(beyond.z) > fabs(beyond.x) ? beyond.z < 0 : support.right_share > 0.5;
}

// A side step or a turn starts with the foot on its own side.
static int foot_that_starts(const GaitPlan *plan, const GaitGoal *goal, const GaitView *view) {
    double stagger = feet_span(view).x;
    if (fabs(stagger) > STAGGER)
        return (stagger > 0) == (goal->velocity.x >= 0);
    return goal->velocity.z != 0 ? goal->velocity.z < 0 : turn_left(plan, goal) > FACED;
}

static void stand(GaitPlan *plan, const GaitGoal *goal, const GaitView *view) {
    Support support = support_of_capture(view, 0);
    Vec3 span = feet_span(view);
    bool untidy = fabs(span.x) > STAGGER || (!view->biped->planar && (span.z < NARROWEST || span.z > WIDEST));
    if (plan->time > SAVING_WAIT && is_outside(support) && !plan->stays) {
        begin_stepping(plan, !foot_that_saves(plan, view, support), view->tuning->unload_time);
    } else if (plan->phase == GAIT_SHIFTING) {
        bool shifted = -view->escape.z * side_sign(plan->stance) < view->tuning->start_inside &&
                       view->escape.x > 0 && plan->time > STARTING_WAIT;
        if (!shifted && plan->time < LONGEST_SHIFT)
            return;
        begin_stepping(plan, plan->stance, view->tuning->start_time);
        plan->now.velocity = vec_limit(goal->velocity, FIRST_SPEED);
    } else if (plan->now.crouch == 0 &&
               (wants_to_go(plan, goal) ? plan->time > STARTING_WAIT : untidy && plan->time > TIDYING_WAIT)) {
        enter(plan, GAIT_SHIFTING);
        plan->stance = !foot_that_starts(plan, goal, view);
    }
}

// The error is the mean over two steps, in which the sway cancels. That of a shove or a change of speed
// passes by itself.
static void correct_speed(GaitPlan *plan, const GaitGoal *goal, const GaitTuning *tuning) {
    Vec3 error = vec_scale(vec_add(plan->strides[0].excess, plan->strides[1].excess),
                           1 / (plan->strides[0].time + plan->strides[1].time));
    bool steady = plan->alarm < CALM &&
                  vec_distance(plan->now.velocity, goal->velocity)<STOPPED / 3, held_back = plan->steps>
                      STARTING_STEPS && error.x < -0.75 * tuning->speed_slack;
    if (plan->steps++ > 1 && (steady || held_back))
        plan->foot_shift = vec_limit(
            vec_add(plan->foot_shift, vec_times(vec_limit(error, FIRST_SPEED),
                                                vec3(tuning->speed_integral, 0, tuning->side_integral))),
            MOST_FOOT_SHIFT);
    plan->strides[1] = plan->strides[0];
    plan->strides[0].excess = vec3(0, 0, 0);
    plan->strides[0].time = 0;
}

static void land(GaitPlan *plan, const GaitGoal *goal, const GaitView *view) {
    const GaitTuning *tuning = view->tuning;
    correct_speed(plan, goal, tuning);
    if (!wants_to_go(plan, goal) && vec_length(plan->now.velocity) < STOPPED &&
        !is_outside(support_of_capture(view, tuning->settle_margin))) {
        enter(plan, GAIT_STANDING);
        plan->now.velocity = vec3(0, 0, 0);
        return;
    }
    begin_double_support(plan, !plan->stance, view->style.double_time,
                         view->style.push - tuning->push_by_speed * view->excess.x +
                             tuning->slope_push * view->uphill +
                             tuning->backward_push * fmax(0, -plan->now.velocity.x));
}

// A step hurries as the capture point runs away.
static double hurry(const GaitPlan *plan, const GaitView *view) {
    const GaitTuning *t = view->tuning;
    Vec3 escape = vec_step(view->escape, plan->now.velocity, -1.1 / view->omega);
    double out = escape.z * side_sign(!plan->stance);
    return clamp(1 + t->hurry_ahead * fmax(0, escape.x - t->hurry_ahead_from) +
                     t->hurry_back * fmax(0, -view->escape.x + fmin(0, plan->now.velocity.x) / view->omega -
                                                 t->hurry_back_from) +
                     t->hurry_out * fmax(0, out - t->hurry_out_from) +
                     t->hurry_across * fmax(0, -view->escape.z * side_sign(!plan->stance)),
                 1, view->style.most_hurry);
}

// Double support lingers while the trailing leg can still push the body toward the leading foot.
static double linger(const GaitPlan *plan, const GaitView *view) {
    const GaitTuning *t = view->tuning;
    double out = view->escape.z * side_sign(!plan->stance);
    bool trails = feet_span(view).x * side_sign(plan->stance) > 0;
    return !plan->steps ? 1
                        : fmin(3, 1 + t->linger_out * fmax(0, out - t->linger_out_from) +
                                      trails * t->linger_back * fmax(0, -view->escape.x));
}

static void step(GaitPlan *plan, const GaitGoal *goal, GaitView *view) {
    const Foot *foot = &view->feet[!plan->stance];
    Vec3 travel = mat_unapply(&view->axes, vec_level(vec_sub(view->body->centre, plan->centre)));
    plan->strides[0].excess =
        vec_step(vec_add(plan->strides[0].excess, travel), plan->now.velocity, -view->period);
    plan->strides[0].time += view->period;
    if (plan->phase == GAIT_SWING && plan->progress > EARLIEST &&
        (foot->clearance < view->tuning->touchdown ||
         foot->load > LANDED * view->body->mass * view->gravity)) {
        land(plan, goal, view);
        look(plan, view);
    }
    plan->hurry = hurry(plan, view);
    if (plan->phase == GAIT_SWING)
        plan->progress += view->period * plan->hurry / view->style.swing_time;
    else if (plan->phase == GAIT_DOUBLE_SUPPORT)
        plan->progress += view->period * plan->hurry / linger(plan, view) / plan->duration;
    if (plan->phase != GAIT_DOUBLE_SUPPORT || plan->progress < 1)
        return;
    enter(plan, GAIT_SWING);
    plan->swing = view->feet[!plan->stance].ankle;
    plan->swing_velocity = view->feet[!plan->stance].ankle_velocity;
}

void planner_advance(GaitPlan *plan, const GaitGoal *goal, GaitView *view) {
    Vec3 centre = view->body->centre;
    plan->time += view->period;
    follow_goal(plan, goal, view);
    look(plan, view);
    plan->alarm = fmax(plan->alarm * (1 - view->period / view->tuning->alarm_time),
                       fmin(1, vec_length(view->excess) / view->tuning->alarm_from - 1));
    if (gait_is_too_low(plan, view->biped, centre.y - ground_height(view->estimate, centre)))
        enter(plan, GAIT_FALLEN);
    if (plan->phase == GAIT_STANDING || plan->phase == GAIT_SHIFTING) {
        stand(plan, goal, view);
        look(plan, view);
    }
    if (gait_is_stepping(plan))
        step(plan, goal, view);
    plan->stays = false;
    plan->centre = centre;
    plan->lean = gait_is_stepping(plan) ? view->style.lean : CROUCHED_LEAN * ease(plan->now.crouch);
}
