#include "control/gait/root.h"

// Errors die away at these rates a second. A sudden start at walking pace is then 13 cm late at worst.
static const double POSITION_RATE = 9, HEADING_RATE = 8;
static const double FASTEST_RUN = 12, LONGEST_LURCH = 0.5, FASTEST_TURN = 5;
// A host that gives roots less often than it steps has each move spread over its own period, up to this.
static const double LONGEST_PERIOD = 1.05;

Root root_at(const double place[ROOT_VALUES]) {
    Root root = {0};
    for (int i = 0; i < ROOT_VALUES; i++)
        root.now[i].value = root.lead[i] = root.goal[i] = place[i];
    return root;
}

void root_aim(Root *root, const double place[ROOT_VALUES]) {
    for (int i = 0; i < HEADING; i++)
        root->goal[i] = place[i];
    root->goal[HEADING] = angle_near(place[HEADING], root->lead[HEADING]);
    root->time_left = -1;
}

static double period_of(const Root *root, double frame) {
    return fmax(frame, root->since_goal <= LONGEST_PERIOD ? root->since_goal : 0);
}

bool root_has_jumped(const Root *root, double frame, double scale) {
    return scale * vec_distance(vec_from(root->goal), vec_from(root->lead)) >
           LONGEST_LURCH + FASTEST_RUN * period_of(root, frame);
}

void root_schedule(Root *root, double frame) {
    root->time_left =
        fmax(period_of(root, frame), vec_distance(vec_from(root->goal), vec_from(root->lead)) / FASTEST_RUN);
    root->since_goal = 0;
}

// The exact course of an error with three poles at `rate`, behind a lead that moves steadily.
static Jet follow(Jet now, double lead, double speed, double rate, double t) {
    double c0 = now.value - lead, c1 = now.slope - speed + rate * c0,
           c2 = (now.second_derivative + 2 * rate * c1 - rate * rate * c0) / 2;
    if (fabs(c0) + fabs(c1) + fabs(c2) < 1e-9)
        return (Jet){lead + speed * t, speed, 0};
    double fade = exp(-rate * t), p = c0 + t * (c1 + t * c2), slope = c1 + 2 * t * c2;
    return (Jet){lead + speed * t + fade * p, speed + fade * (slope - rate * p),
                 fade * (2 * c2 - 2 * rate * slope + rate * rate * p)};
}

Jet root_follow(Jet now, double lead, double speed, double seconds) {
    return follow(now, lead, speed, POSITION_RATE, seconds);
}

Root root_scaled(Root root, double factor) {
    for (int i = 0; i < HEADING; i++) {
        root.now[i] = (Jet){factor * root.now[i].value, factor * root.now[i].slope,
                            factor * root.now[i].second_derivative};
        root.lead[i] *= factor;
        root.goal[i] *= factor;
    }
    return root;
}

void root_advance(Root *root, double seconds) {
    for (int i = 0; i < ROOT_VALUES; i++) {
        double speed = (root->goal[i] - root->lead[i]) / fmax(root->time_left, seconds);
        speed = i == HEADING ? clamp(speed, -FASTEST_TURN, FASTEST_TURN) : speed;
        root->now[i] =
            follow(root->now[i], root->lead[i], speed, i == HEADING ? HEADING_RATE : POSITION_RATE, seconds);
        root->lead[i] += speed * seconds;
    }
    root->time_left = fmax(0, root->time_left - seconds);
    root->since_goal += seconds;
}
