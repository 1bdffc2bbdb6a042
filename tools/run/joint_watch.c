#include "tools/run/joint_watch.h"

static const double FAR_TURN = 15 * DEGREE, FAR_SLIDE = 0.03;

// The outermost of its stops, since inner ones may stand for soft tissue. One with no room is a spring.
static Overtravel limits_of(const Body *body, int coordinate) {
    const Coordinate *c = &body->coordinates[coordinate];
    Overtravel limits = {.low = INFINITY, .high = -INFINITY};
    for (int s = 0; s < body->stop_count; s++) {
        const Stop *stop = &body->stops[s];
        if (stop->coordinate == coordinate && stop->low < stop->high) {
            limits.low = fmin(limits.low, stop->low - stop->transition);
            limits.high = fmax(limits.high, stop->high + stop->transition);
        }
    }
    return limits.low < limits.high
               ? limits
               : (Overtravel){.low = fmin(c->low, c->rest), .high = fmax(c->high, c->rest)};
}

JointWatch *joint_watch_create(Scope *scope, const Skeleton *skeleton) {
    JointWatch *watch = NEW(scope, JointWatch, 1);
    *watch = (JointWatch){.skeleton = skeleton,
                          .overtravel = NEW(scope, Overtravel, skeleton->dof_count),
                          .off_plan = NEW(scope, double, SWING_ROWS * skeleton->dof_count)};
    for (int d = 0; d < skeleton->dof_count; d++)
        watch->overtravel[d] = skeleton_floats(skeleton, d)
                                   ? (Overtravel){.low = -INFINITY, .high = INFINITY}
                                   : limits_of(skeleton->body, skeleton->coordinate_of[d]);
    return watch;
}

void joint_watch_add_row(JointWatch *watch, double time, const double *q, const double *planned) {
    int dofs = watch->skeleton->dof_count;
    double *row = &watch->off_plan[watch->rows++ % SWING_ROWS * dofs];
    for (int d = 0; d < dofs; d++) {
        Overtravel *travel = &watch->overtravel[d];
        double distance = fmax(travel->low - q[d], q[d] - travel->high);
        if (distance > travel->distance) {
            travel->distance = distance;
            travel->time = time;
        }
        row[d] = q[d] - planned[d];
    }
}

double joint_swing(const JointWatch *watch, int dof, long rows) {
    double low = INFINITY, high = -INFINITY;
    for (long back = 1; back <= rows && back <= watch->rows && back <= SWING_ROWS; back++) {
        double value = watch->off_plan[(watch->rows - back) % SWING_ROWS * watch->skeleton->dof_count + dof];
        low = fmin(low, value);
        high = fmax(high, value);
    }
    return fmax(0, high - low);
}

bool joint_overtravelled(const JointWatch *watch, int dof) {
    return watch->overtravel[dof].distance >
           (skeleton_coordinate(watch->skeleton, dof)->slides ? FAR_SLIDE : FAR_TURN);
}
