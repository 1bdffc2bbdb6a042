// From goals, poses and tracks to a plan.
#include "control/voluntary/voluntary.h"

#include <string.h>

// A goal that the posture misses by more is out of range.
static const double TURN_IN_RANGE = 0.25 * DEGREE, POINT_IN_RANGE = 0.002;
// Force builds this much later after a sudden command than along a move that was foreseen, so the speed of
// that time counts as skipped too.
static const double COLD_START = 0.025;

static Effectors with_goals(const Voluntary *voluntary, Effectors among) {
    Effectors set = 0;
    for (int e = 0; e < voluntary->model->body->effector_names.count; e++)
        set |= voluntary->goals[e].set ? EFFECTOR(e) : 0;
    return set & among;
}

static double miss_of(const Voluntary *voluntary, const Goal *goal, int effector) {
    return vec_length(goal_error(goal, voluntary->posture->pose, effector));
}

static void place_heads(Voluntary *voluntary) {
    if (with_goals(voluntary, voluntary->model->limbs->heads))
        workspace_face(&voluntary->controller->workspace, voluntary->posture, voluntary->goals);
}

// False if the muscles could not hold the posture. The `newest` hand, unless it is -1, gets the trunk to
// itself where all the goals cannot be met together.
static bool place_hands(Voluntary *voluntary, int newest) {
    Posture *posture = voluntary->posture;
    Effectors sought = with_goals(voluntary, posture->limbs->hands),
              first = newest < 0 ? sought : EFFECTOR(newest);
    posture_relax(posture, posture->limbs->hands, 0);
    if (!sought)
        return true;
    posture_solve(posture, voluntary->goals, sought, 0);
    if (sought != first) {
        if (miss_of(voluntary, &voluntary->goals[newest], newest) < POINT_IN_RANGE &&
            workspace_within_strength(voluntary->inverse, posture, voluntary->held, sought))
            return true;
        posture_relax(posture, posture->limbs->hands, 0);
        posture_solve(posture, voluntary->goals, first, 0);
    }
    bool strong = workspace_within_strength(voluntary->inverse, posture, voluntary->held, first);
    if (sought != first)
        posture_solve(posture, voluntary->goals, sought & ~first, first);
    return strong;
}

static void count_skipped_speed(Voluntary *voluntary, int dof, double sign) {
    voluntary->skipped_speed[dof] +=
        sign * trajectory_at(&voluntary->plan->trajectories[dof], voluntary->read_until + COLD_START).slope;
}

// What a command names: an effector's limb, or the dofs of a pose.
typedef struct {
    Effectors aimed;
    const double *posed;
} Named;

static bool is_stale(const Voluntary *voluntary, int dof, Named named) {
    const Trajectory *trajectory = &voluntary->plan->trajectories[dof];
    Effectors moves = voluntary->model->limbs->moves[dof];
    return (named.aimed && moves == named.aimed) || (named.posed && !isnan(named.posed[dof])) ||
           fabs(trajectory_at(trajectory, INFINITY).value - voluntary->posture->pose->q[dof]) > 1e-7;
}

static double natural_move(Voluntary *voluntary, double time, Named named) {
    const Limbs *limbs = voluntary->model->limbs;
    double angle = 0;
    Effectors moved = 0;
    plan_at(voluntary->plan, time, &voluntary->motion);
    for (int d = 0; d < voluntary->plan->count; d++) {
        if (!is_stale(voluntary, d, named))
            continue;
        moved |= limbs->moves[d];
        if (!moves_heads_only(limbs, limbs->moves[d]))
            angle = fmax(angle, fabs(voluntary->posture->pose->q[d] - voluntary->motion.q[d]));
    }
    pose_set(voluntary->setpoint, voluntary->motion.q, NULL);
    Extent extent = {.angle = angle};
    for (int e = 0; e < voluntary->model->body->effector_names.count; e++)
        if (moved & EFFECTOR(e))
            extent_add(&extent, limbs->heads & EFFECTOR(e),
                       vec_length(goal_error(&voluntary->aims[e], voluntary->setpoint, e)),
                       voluntary->held[e]);
    return natural_duration(extent);
}

// Sends toward the posture every dof that is not already bound there, and the named ones in any case.
static void replan(Voluntary *voluntary, Named named, double time, double duration) {
    Pose *posture = voluntary->posture->pose;
    if (voluntary->loops) {
        loops_close(voluntary->loops, posture->q, voluntary->posture->pinned);
        pose_place(posture);
    }
    for (int e = 0; e < voluntary->model->body->effector_names.count; e++)
        voluntary->aims[e] = goal_at(posture, e);
    if (duration <= 0)
        duration = natural_move(voluntary, time, named);
    for (int d = 0; d < voluntary->plan->count; d++) {
        if (!is_stale(voluntary, d, named))
            continue;
        count_skipped_speed(voluntary, d, -1);
        plan_move(voluntary->plan, d, time, posture->q[d], duration);
        count_skipped_speed(voluntary, d, 1);
    }
}

static void unpin(Voluntary *voluntary, int effector) {
    for (int d = 0; d < voluntary->plan->count; d++)
        voluntary->posture->pinned[d] &= voluntary->model->limbs->moves[d] != EFFECTOR(effector) ||
                                         skeleton_floats(voluntary->model->skeleton, d);
}

bool voluntary_aim(Voluntary *voluntary, int effector, Goal goal, double time, double duration) {
    bool gazes = voluntary->model->body->effectors[effector].gazes;
    voluntary->goals[effector] = goal;
    unpin(voluntary, effector);
    bool strong = gazes || place_hands(voluntary, effector);
    place_heads(voluntary);
    replan(voluntary, (Named){.aimed = EFFECTOR(effector)}, time, duration);
    bool in_range = strong && miss_of(voluntary, &goal, effector) < (gazes ? TURN_IN_RANGE : POINT_IN_RANGE);
    if (!gazes && !in_range) // so that it does not go on dragging the trunk away from later goals
        voluntary->goals[effector] = voluntary->aims[effector];
    return in_range;
}

void voluntary_release(Voluntary *voluntary, int effector, double time) {
    voluntary->goals[effector].set = false;
    unpin(voluntary, effector);
    posture_relax(voluntary->posture, EFFECTOR(effector), ~EFFECTOR(effector));
    place_hands(voluntary, -1);
    place_heads(voluntary);
    replan(voluntary, (Named){0}, time, 0);
}

// A limb that is posed in part loses its goal, and keeps the rest of its posture. Returns what the dof moves.
static Effectors pin(Voluntary *voluntary, int dof, double value) {
    Posture *posture = voluntary->posture;
    const Effectors *moves = posture->limbs->moves;
    if (serves_one(moves[dof])) {
        voluntary->goals[__builtin_ctzll(moves[dof])].set = false;
        for (int d = 0; d < voluntary->plan->count; d++)
            posture->pinned[d] |= moves[d] == moves[dof];
    }
    posture->pinned[dof] = true;
    posture->pose->q[dof] = value;
    return moves[dof];
}

// The other joints keep the goals that the pinned ones bear on.
static void follow_pins(Voluntary *voluntary, Effectors moved) {
    if (moved & voluntary->model->limbs->hands)
        place_hands(voluntary, -1);
    place_heads(voluntary);
    pose_place(voluntary->posture->pose);
}

void voluntary_pose(Voluntary *voluntary, const double *q, double time, double duration) {
    Effectors moved = 0;
    for (int d = 0; d < voluntary->plan->count; d++)
        moved |= isnan(q[d]) ? 0 : pin(voluntary, d, q[d]);
    follow_pins(voluntary, moved);
    replan(voluntary, (Named){.posed = q}, time, duration);
}

void voluntary_track(Voluntary *voluntary, const Track *track, double time) {
    Plan *plan = voluntary->plan;
    double gap = 0;
    Effectors moved = 0;
    for (int d = 0; d < plan->count; d++)
        if (track->curves[d])
            gap = fmax(gap, fabs(function_at(track->curves[d], 0).value -
                                 trajectory_at(&plan->trajectories[d], time).value));
    for (int d = 0; d < plan->count; d++) {
        if (!track->curves[d])
            continue;
        moved |= pin(voluntary, d, function_at(track->curves[d], track->duration).value);
        plan_follow(plan, d, time, track->curves[d], track->duration,
                    natural_duration((Extent){.angle = gap}));
    }
    follow_pins(voluntary, moved);
    replan(voluntary, (Named){0}, time, 0);
}

double voluntary_arrival(const Voluntary *voluntary, int effector) {
    double arrival = 0;
    for (int d = 0; d < voluntary->plan->count; d++)
        if (voluntary->model->limbs->moves[d] & EFFECTOR(effector) && !voluntary->posture->pinned[d])
            arrival = fmax(arrival, voluntary->plan->trajectories[d].end);
    return arrival;
}
