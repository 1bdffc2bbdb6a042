#include "control/voluntary/plan.h"

#include "base/vec.h"

Motion motion_create(Scope *scope, int count) {
    return (Motion){NEW(scope, double, count), NEW(scope, double, count), NEW(scope, double, count)};
}

Plan *plan_create(Scope *scope, int count) {
    Plan *plan = NEW(scope, Plan, 1);
    *plan = (Plan){.count = count, .from = motion_create(scope, count), .to = NEW(scope, double, count)};
    return plan;
}

void plan_hold(Plan *plan, const double *q) {
    plan->start = plan->duration = 0;
    for (int d = 0; d < plan->count; d++)
        plan->to[d] = q[d];
}

void plan_move(Plan *plan, double time, const double *to, double duration) {
    plan_at(plan, time, &plan->from);
    plan->start = time;
    plan->duration = duration;
    for (int d = 0; d < plan->count; d++)
        plan->to[d] = to[d];
}

void plan_at(const Plan *plan, double time, Motion *motion) {
    if (plan_done(plan, time)) {
        for (int d = 0; d < plan->count; d++) {
            motion->q[d] = plan->to[d];
            motion->speed[d] = motion->acceleration[d] = 0;
        }
        return;
    }
    double span = plan->duration, t = fmax(0, time - plan->start) / span;
    for (int d = 0; d < plan->count; d++) {
        double x = plan->from.q[d], v = plan->from.speed[d] * span,
               a = plan->from.acceleration[d] * span * span;
        double gap = plan->to[d] - x;
        double c3 = 10 * gap - 6 * v - 1.5 * a, c4 = -15 * gap + 8 * v + 1.5 * a,
               c5 = 6 * gap - 3 * v - 0.5 * a;
        motion->q[d] = x + t * (v + t * (a / 2 + t * (c3 + t * (c4 + t * c5))));
        motion->speed[d] = (v + t * (a + t * (3 * c3 + t * (4 * c4 + t * 5 * c5)))) / span;
        motion->acceleration[d] = (a + t * (6 * c3 + t * (12 * c4 + t * 20 * c5))) / (span * span);
    }
}
