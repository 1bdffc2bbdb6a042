#include "body/skeleton/posture.h"

#include "base/least_squares.h"

#include <string.h>

enum { MOST_ITERATIONS = 100 };

// The neutral posture keeps this share of a range from either end, and postures keep the smaller share.
static const double NEUTRAL_MARGIN = 0.2, END_MARGIN = 0.005;
// Keeps the equations solvable where an effector cannot move in some direction.
static const double SLACK = 1e-6, NUDGE_SLACK = 1e-3;

Posture *posture_create(Scope *scope, const Skeleton *skeleton) {
    int count = skeleton->dof_count, rows = 3 * skeleton->body->effector_names.count;
    Posture *posture = NEW(scope, Posture, 1);
    *posture = (Posture){.pose = pose_create(scope, skeleton),
                         .rows = rows,
                         .neutral = NEW(scope, double, count),
                         .below = NEW(scope, double, count),
                         .above = NEW(scope, double, count),
                         .compliance = NEW(scope, double, count),
                         .jacobian = NEW(scope, double, rows *count),
                         .effort = NEW(scope, double, count),
                         .give = NEW(scope, double, count),
                         .system = NEW(scope, double, rows *rows),
                         .multipliers = NEW(scope, double, rows),
                         .change = NEW(scope, double, count)};
    for (int d = 0; d < count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        double low = fmax(c->low, fmin(c->rest, c->high) - M_PI),
               high = fmin(c->high, fmax(c->rest, c->low) + M_PI);
        double range = fmax(high - low, 1e-9);
        posture->neutral[d] =
            clamp(c->rest, low + NEUTRAL_MARGIN * range, low + (1 - NEUTRAL_MARGIN) * range);
        posture->below[d] = posture->neutral[d] - low - END_MARGIN * range;
        posture->above[d] = low + (1 - END_MARGIN) * range - posture->neutral[d];
    }
    posture_share(posture, NULL);
    return posture;
}

void posture_share(Posture *posture, const double *shares) {
    const Skeleton *skeleton = posture->pose->skeleton;
    for (int d = 0; d < skeleton->dof_count; d++)
        posture->compliance[d] = (shares ? shares[d] : 1) * (posture->below[d] + posture->above[d]) /
                                 skeleton_coordinate(skeleton, d)->posture_cost;
}

Goal goal_at(const Pose *pose, int effector) {
    const Effector *e = &pose->skeleton->body->effectors[effector];
    return (Goal){true, pose_turn(pose, e->bone), pose_effector(pose, e)};
}

Vec3 goal_error(const Goal *goal, const Pose *pose, int effector) {
    const Effector *e = &pose->skeleton->body->effectors[effector];
    if (!goal->set)
        return vec3(0, 0, 0);
    return e->gazes ? rotation_error(goal->turn, pose_turn(pose, e->bone))
                    : vec_sub(goal->point, pose_effector(pose, e));
}

void posture_linearise(Posture *posture, const Pose *pose, const Goal *goals) {
    const Skeleton *skeleton = pose->skeleton;
    int count = skeleton->dof_count;
    memset(posture->jacobian, 0, sizeof(double) * (size_t)(posture->rows * count));
    for (int e = 0; e < posture->rows / 3; e++) {
        if (goals && !goals[e].set)
            continue;
        const Effector *effector = &skeleton->body->effectors[e];
        Vec3 point = pose_effector(pose, effector);
        for (int m = skeleton->links[effector->bone].last_mobility; m >= 0;
             m = skeleton->mobilities[m].parent) {
            Vec3 rate = effector->gazes ? pose->motions[m].angular : velocity_at(pose->motions[m], point);
            for (int i = 0; i < 3; i++)
                posture->jacobian[(3 * e + i) * count + skeleton->mobilities[m].dof] += vec_at(rate, i);
        }
    }
}

// Turns the task offsets in `multipliers` into the change of least weighted size that gives them.
static void distribute(Posture *posture, const double *compliance, double slack) {
    int count = posture->pose->skeleton->dof_count, rows = posture->rows;
    const double *jacobian = posture->jacobian;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j <= i; j++) {
            double sum = i == j ? slack : 0;
            for (int d = 0; d < count; d++)
                sum += jacobian[i * count + d] * compliance[d] * jacobian[j * count + d];
            posture->system[i * rows + j] = sum;
        }
    bool solved = cholesky_solve(posture->system, posture->multipliers, rows);
    for (int d = 0; d < count; d++) {
        posture->change[d] = 0;
        for (int i = 0; i < rows && solved; i++)
            posture->change[d] += compliance[d] * jacobian[i * count + d] * posture->multipliers[i];
    }
}

static void set_task(Posture *posture, int effector, Vec3 offset) {
    for (int i = 0; i < 3; i++)
        posture->multipliers[3 * effector + i] = vec_at(offset, i);
}

void posture_nudge(Posture *posture, const Vec3 *offsets, double *q) {
    for (int e = 0; e < posture->rows / 3; e++)
        set_task(posture, e, offsets[e]);
    distribute(posture, posture->compliance, NUDGE_SLACK);
    for (int d = 0; d < posture->pose->skeleton->dof_count; d++)
        q[d] += posture->change[d];
}

// The unknown is an unbounded "effort" for each dof, which saturates toward the ends of its range.
// `give` is the slope of that map; it is zero for the dofs that stay at rest.
static void apply_efforts(Posture *posture) {
    Pose *pose = posture->pose;
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        if (posture->give[d] == 0)
            continue;
        double room = posture->effort[d] > 0 ? posture->above[d] : posture->below[d];
        double shrink = 1 / sqrt(sqrt(1 + square(square(posture->effort[d] / room))));
        pose->q[d] = posture->neutral[d] + posture->effort[d] * shrink;
        posture->give[d] = square(square(shrink)) * shrink;
    }
    pose_place(pose);
}

static double cost(const Posture *posture, const Goal *goals, double slack) {
    double sum = 0;
    for (int d = 0; d < posture->pose->skeleton->dof_count; d++)
        sum += square(posture->effort[d]) / posture->compliance[d];
    for (int e = 0; e < posture->rows / 3; e++)
        sum += square(vec_length(goal_error(&goals[e], posture->pose, e))) / slack;
    return sum;
}

// One Gauss-Newton step, shortened until it lowers the cost. Returns how far any coordinate moved.
static double improve(Posture *posture, const Goal *goals, double slack) {
    int count = posture->pose->skeleton->dof_count;
    double before = cost(posture, goals, slack), largest = 0, moved = 0;
    posture_linearise(posture, posture->pose, goals);
    for (int e = 0; e < posture->rows / 3; e++)
        set_task(posture, e, goal_error(&goals[e], posture->pose, e));
    for (int i = 0; i < posture->rows; i++)
        for (int d = 0; d < count; d++) {
            posture->jacobian[i * count + d] *= posture->give[d];
            posture->multipliers[i] += posture->jacobian[i * count + d] * posture->effort[d];
        }
    distribute(posture, posture->compliance, slack);
    for (int d = 0; d < count; d++) {
        posture->change[d] -= posture->effort[d];
        largest = fmax(largest, fabs(posture->change[d]));
        moved = fmax(moved, fabs(posture->change[d]) * posture->give[d]);
    }
    double length = fmin(1, 0.6 / (largest + 1e-12)), taken = 0;
    for (int halvings = 0; halvings < 6; halvings++, length /= 2) {
        for (int d = 0; d < count; d++)
            posture->effort[d] += (length - taken) * posture->change[d];
        taken = length;
        apply_efforts(posture);
        if (cost(posture, goals, slack) <= before)
            break;
    }
    return taken * moved;
}

void posture_solve(Posture *posture, const Goal *goals) {
    const Skeleton *skeleton = posture->pose->skeleton;
    for (int d = 0; d < skeleton->dof_count; d++) {
        posture->pose->q[d] = skeleton->rest[d];
        posture->effort[d] = posture->give[d] = 0;
    }
    for (int e = 0; e < posture->rows / 3; e++)
        for (int m = skeleton->links[skeleton->body->effectors[e].bone].last_mobility; m >= 0 && goals[e].set;
             m = skeleton->mobilities[m].parent)
            posture->give[skeleton->mobilities[m].dof] = 1;
    apply_efforts(posture);
    // Goals are tightened by stages: a loose one lets the posture settle without fighting the constraint.
    for (int stage = 0, i = 0; stage < 3; stage++) {
        double slack = SLACK * (stage == 0 ? 1e4 : stage == 1 ? 1e2 : 1);
        while (i++ < MOST_ITERATIONS * (stage + 1) / 3 && improve(posture, goals, slack) > 2e-4) {
        }
    }
}
