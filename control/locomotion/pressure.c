#include "control/locomotion/pressure.h"

#include "control/locomotion/support.h"

// In metres: the most that the pressure is put beyond the capture point, and the most that its integral takes
// in and adds.
static const double MOST_BEYOND = 0.06, MOST_ERROR = 0.03, MOST_SHIFT = 0.04;
static const double SHIFTED_SHARE = 0.93; // of the weight that is sent over one foot to start
static const double SIDE_GROWTH = 1.3;    // the capture point drifts inward as e to this, through a swing

// Pressure beyond the capture point drives it back toward its goal.
static Pressure standing(GaitPlan *plan, const GaitGoal *goal, const GaitView *view) {
    const GaitTuning *t = view->tuning;
    bool shifts = plan->phase == GAIT_SHIFTING;
    Vec3 aim = support_middle(view, !shifts ? 0.5 : plan->stance ? 1 - SHIFTED_SHARE : SHIFTED_SHARE);
    aim = vec_step(aim, view->axes.x, shifts * t->start_ahead * clamp(goal->velocity.x, -1, 1));
    Vec3 error = vec_sub(view->capture, aim),
         beyond = vec_times(mat_unapply(&view->axes, error), vec3(t->stand_gain, 0, t->stand_side_gain));
    plan->pressure_shift = vec_limit(
        vec_step(plan->pressure_shift, vec_limit(error, MOST_ERROR), t->stand_integral * view->period),
        MOST_SHIFT);
    Vec3 wanted = vec_add(vec_add(view->capture, plan->pressure_shift),
                          vec_limit(mat_apply(&view->axes, beyond), MOST_BEYOND));
    Support support = support_under(
        view, wanted, (SoleLimits){t->least_pressure, 1, t->most_side_pressure, 0, t->least_share});
    return (Pressure){{support.place, support.place}, support.right_share, -1};
}

// How far the centre of mass is ahead of an ankle.
static double lead_over(const GaitView *view, int side) {
    return vec_dot(vec_sub(view->body->centre, view->feet[side].ankle), view->axes.x);
}

// The pressure rolls from heel to ball as the body passes over the foot, and sooner if it is too fast.
static Pressure stepping(const GaitPlan *plan, const GaitView *view) {
    const GaitTuning *t = view->tuning;
    const GaitStyle *style = &view->style;
    const BipedLeg *leg = &view->biped->legs[plan->stance];
    bool single = plan->phase == GAIT_SWING;
    double lead = lead_over(view, plan->stance), rise = lead - style->heel_rise_at,
           inward = side_sign(!plan->stance),
           along =
               clamp(style->pressure + style->pressure_by_lead * lead + t->pressure_by_speed * view->excess.x,
                     t->least_pressure, t->most_pressure),
           expected = t->side_capture * exp(single * SIDE_GROWTH * fmin(plan->progress, 1)) +
                      inward * plan->now.velocity.z / view->omega,
           across = t->side_pressure + t->side_pressure_gain * (inward * view->escape.z - expected);
    Pressure pressure = {.heel_rise = single ? rise : -1};
    along = fmax(along, t->ball_pressure + t->heel_rise_approach * fmin(0, rise));
    pressure.places[plan->stance] =
        vec3(leg->ball * along, 0,
             inward * leg->half_width * clamp(across, -t->most_side_pressure, t->most_side_pressure));
    pressure.places[!plan->stance].x =
        leg->ball * style->push_pressure * clamp(0.5 + 2 * lead_over(view, !plan->stance), 0, 1);
    return pressure;
}

Pressure pressure_plan(GaitPlan *plan, const GaitGoal *goal, const GaitView *view) {
    Pressure pressure = gait_is_stepping(plan) ? stepping(plan, view) : standing(plan, goal, view);
    for (int side = 0; side < 2; side++)
        pressure.places[side].z += view->biped->legs[side].middle;
    return pressure;
}
