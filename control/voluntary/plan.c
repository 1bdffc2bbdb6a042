#include "control/voluntary/plan.h"

#include "base/vec.h"

// The duration of a trajectory that just keeps its acceleration, until another replaces it.
static const double PASSING = 1e6;

Motion motion_create(Scope *scope, int count) {
    return (Motion){NEW(scope, double, count), NEW(scope, double, count), NEW(scope, double, count)};
}

Plan *plan_create(Scope *scope, int count) {
    Plan *plan = NEW(scope, Plan, 1);
    *plan = (Plan){count, NEW(scope, Trajectory, count)};
    return plan;
}

void plan_hold(Plan *plan, const double *q) {
    for (int d = 0; d < plan->count; d++)
        plan->trajectories[d] = (Trajectory){.to = q[d]};
}

Trajectory trajectory_toward(const Trajectory *trajectory, double time, double to, double duration) {
    return (Trajectory){time, duration, trajectory_at(trajectory, time), to, NULL, time + duration};
}

void plan_move(Plan *plan, int dof, double time, double to, double duration) {
    plan->trajectories[dof] = trajectory_toward(&plan->trajectories[dof], time, to, duration);
}

void plan_pass(Plan *plan, int dof, double time, Jet through) {
    double duration = fabs(through.slope) + fabs(through.second_derivative) > 1e-4 ? PASSING : 0;
    plan->trajectories[dof] = (Trajectory){time, duration, through, through.value, NULL, time + duration};
}

// The move takes away what differs at the start.
void plan_follow(Plan *plan, int dof, double time, const Function *curve, double duration,
                 double blend_time) {
    Trajectory *trajectory = &plan->trajectories[dof];
    Jet now = trajectory_at(trajectory, time), first = function_at(curve, 0);
    Jet gap = {now.value - first.value, now.slope - first.slope,
               now.second_derivative - first.second_derivative};
    *trajectory = (Trajectory){time, blend_time, gap, 0, curve, time + duration};
}

static Jet move_at(const Trajectory *trajectory, double time) {
    if (time >= trajectory->start + trajectory->duration)
        return (Jet){trajectory->to, 0, 0};
    if (trajectory->duration == PASSING) {
        double since = time - trajectory->start;
        return jet_ahead(trajectory->from, since);
    }
    double span = trajectory->duration, t = fmax(0, time - trajectory->start) / span;
    double x = trajectory->from.value, v = trajectory->from.slope * span,
           a = trajectory->from.second_derivative * span * span;
    double gap = trajectory->to - x;
    double c3 = 10 * gap - 6 * v - 1.5 * a, c4 = -15 * gap + 8 * v + 1.5 * a, c5 = 6 * gap - 3 * v - 0.5 * a;
    return (Jet){x + t * (v + t * (a / 2 + t * (c3 + t * (c4 + t * c5)))),
                 (v + t * (a + t * (3 * c3 + t * (4 * c4 + t * 5 * c5)))) / span,
                 (a + t * (6 * c3 + t * (12 * c4 + t * 20 * c5))) / (span * span)};
}

Jet trajectory_at(const Trajectory *trajectory, double time) {
    Jet move = move_at(trajectory, time);
    if (!trajectory->curve)
        return move;
    Jet curve =
        function_at(trajectory->curve, clamp(time, trajectory->start, trajectory->end) - trajectory->start);
    if (time >= trajectory->end)
        curve.slope = curve.second_derivative = 0;
    return (Jet){move.value + curve.value, move.slope + curve.slope,
                 move.second_derivative + curve.second_derivative};
}

void plan_at(const Plan *plan, double time, Motion *motion) {
    for (int d = 0; d < plan->count; d++) {
        Jet at = trajectory_at(&plan->trajectories[d], time);
        motion->q[d] = at.value;
        motion->speed[d] = at.slope;
        motion->acceleration[d] = at.second_derivative;
    }
}

void extent_add(Extent *extent, bool gazes, double travel, double mass) {
    double *largest = gazes ? &extent->turn : &extent->distance;
    *largest = fmax(*largest, travel);
    extent->mass = fmax(extent->mass, mass);
}

double natural_duration(Extent extent) {
    const double doubling_mass = 12;
    double reaching = extent.distance > 0 ? 0.45 + 0.7 * extent.distance : 0;
    double posing = extent.angle > 0 ? 0.35 + 0.3 * extent.angle : 0;
    return fmax(0.2 + 0.382 * extent.turn, fmax(reaching, posing)) *
           (1 + fmin(extent.mass / doubling_mass, 2));
}
