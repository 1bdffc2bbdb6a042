#include "control/voluntary/plan.h"

#include "base/vec.h"

// The duration of a trajectory that just keeps its acceleration, until another replaces it.
static const double PASSING = 1e6;

Motion motion_create(Scope *scope, int count) {
    return (Motion){NEW(scope, double, count), NEW(scope, double, count), NEW(scope, double, count)};
}

void motion_close_loops(Motion *motion, LoopSolver *loops) {
    if (!loops)
        return;
    loops_close(loops, motion->q, NULL);
    loops_project(loops, motion->speed);
    loops_project(loops, motion->acceleration);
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
    return (Trajectory){time, duration, trajectory_at(trajectory, time), to, .end = time + duration};
}

void plan_move(Plan *plan, int dof, double time, double to, double duration) {
    plan->trajectories[dof] = trajectory_toward(&plan->trajectories[dof], time, to, duration);
}

void plan_pass(Plan *plan, int dof, double time, Jet through) {
    double duration = fabs(through.slope) + fabs(through.second_derivative) > 1e-4 ? PASSING : 0;
    plan->trajectories[dof] = (Trajectory){time, duration, through, through.value, .end = time + duration};
}

// The move takes away what differs at the start.
void plan_follow(Plan *plan, int dof, double time, const Function *curve, double duration,
                 double blend_time) {
    Trajectory *trajectory = &plan->trajectories[dof];
    Jet now = trajectory_at(trajectory, time), first = function_at(curve, 0);
    Jet gap = {now.value - first.value, now.slope - first.slope,
               now.second_derivative - first.second_derivative};
    *trajectory = (Trajectory){time, blend_time, gap, 0, curve, .end = time + duration};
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

static Jet share_done(const Trajectory *trajectory, double time) {
    double t = clamp((time - trajectory->start) / trajectory->duration, 0, 1),
           rate = 1 / trajectory->duration;
    return (Jet){t * t * t * (10 + t * (6 * t - 15)), 30 * square(t * (1 - t)) * rate,
                 60 * t * (1 - t) * (1 - 2 * t) * rate * rate};
}

double trajectory_time_at(const Trajectory *trajectory, double share) {
    double time = trajectory->start + trajectory->duration / 2, step = trajectory->duration / 4;
    if (share <= 0 || share >= 1)
        return trajectory->start + (share >= 1) * trajectory->duration;
    for (int i = 0; i < 20; i++, step /= 2)
        time += share_done(trajectory, time).value < share ? step : -step;
    return time;
}

// Past each end the points are mirrored through zero, so that the spline starts and ends there.
static double control_point(const Trajectory *trajectory, int knot) {
    return knot < 0                              ? -trajectory->detour[0]
           : knot > VIA_POINTS + 1               ? -trajectory->detour[VIA_POINTS - 1]
           : knot == 0 || knot == VIA_POINTS + 1 ? 0
                                                 : trajectory->detour[knot - 1];
}

// The share of the way that is done starts and ends with no speed or acceleration, so the detour does too.
static Jet detour_at(const Trajectory *trajectory, double time) {
    const int spans = VIA_POINTS + 1;
    Jet done = share_done(trajectory, time);
    int span = min_int((int)(done.value * spans), spans - 1);
    double a = control_point(trajectory, span - 1), b = control_point(trajectory, span),
           c = control_point(trajectory, span + 1), d = control_point(trajectory, span + 2);
    const double coefficients[] = {(d - a + 3 * (b - c)) / 6, (a + c) / 2 - b, (c - a) / 2,
                                   (a + 4 * b + c) / 6};
    return function_of(&(Function){FUNCTION_POLYNOMIAL, .count = COUNT(coefficients), .y = coefficients},
                       (Jet){done.value * spans - span, done.slope * spans, done.second_derivative * spans});
}

Jet trajectory_at(const Trajectory *trajectory, double time) {
    Jet move = move_at(trajectory, time);
    if (trajectory->has_detour && time < trajectory->end) {
        Jet detour = detour_at(trajectory, time);
        return (Jet){move.value + detour.value, move.slope + detour.slope,
                     move.second_derivative + detour.second_derivative};
    }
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
