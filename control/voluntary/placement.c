#include "control/voluntary/placement.h"

#include <string.h>

// A hand that falls short of its goal keeps this many metres clear, for which it tries so many postures
// toward rest.
static const double SHORT_MARGIN = 0.01;
enum { RETREATS = 8, CLOSING_ROUNDS = 2 };
// A trunk twists by a coordinate that yaws the head by at least the first for a radian of its own, and within
// the second share of its range.
static const double LEAST_TWIST = 0.5, EASY_TWIST = 0.7;
static const double OTHER_POSTURE = 0.5; // rad, in any joint

Effectors effectors_with_goals(const Voluntary *voluntary, Effectors among) {
    Effectors set = 0;
    for (int e = 0; e < voluntary->model->body->effector_names.count; e++)
        set |= voluntary->goals[e].set ? EFFECTOR(e) : 0;
    return set & among;
}

double placement_miss(const Voluntary *voluntary, const Goal *goal, int effector) {
    return vec_length(goal_error(goal, voluntary->posture->pose, effector));
}

void place_heads(Voluntary *voluntary) {
    if (effectors_with_goals(voluntary, voluntary->model->limbs->heads))
        workspace_face(&voluntary->controller->workspace, voluntary->posture, voluntary->goals,
                       voluntary->eyes_share);
}

void placement_retreat(Posture *posture, int hand) {
    Pose *pose = posture->pose;
    int dofs = pose->skeleton->dof_count;
    double given[MOST_COORDINATES];
    memcpy(given, pose->q, sizeof(double) * (size_t)dofs);
    for (int step = 0; step <= RETREATS; step++) {
        for (int d = 0; d < dofs; d++)
            if (posture->limbs->moves[d] == EFFECTOR(hand) && !posture->pinned[d])
                pose->q[d] = lerp(given[d], pose->skeleton->rest[d], (double)step / RETREATS);
        posture_adjust(posture, hand, (Goal){0}, 1, SHORT_MARGIN);
        if (clearance_overlap(posture->clearance, pose, EFFECTOR(hand)) == 0)
            return;
    }
    pose_set(pose, given, NULL);
}

static void clear_hands(Voluntary *voluntary, Effectors hands) {
    Posture *posture = voluntary->posture;
    for (int e = 0; e < posture->rows / 3; e++)
        if (hands & EFFECTOR(e) && (placement_miss(voluntary, &voluntary->goals[e], e) >= POINT_IN_RANGE ||
                                    clearance_overlap(posture->clearance, posture->pose, EFFECTOR(e)) > 0))
            placement_retreat(posture, e);
}

// Where the solver has found a wholly other posture for an arm that only keeps its goal, that arm stays near
// the one it had.
static void keep_arm(Voluntary *voluntary, int hand) {
    Posture *posture = voluntary->posture, *former = voluntary->router->posture;
    double *q = former->pose->q, change = 0;
    for (int d = 0; d < voluntary->plan->count; d++) {
        bool own = posture->limbs->moves[d] == EFFECTOR(hand) && !posture->pinned[d];
        q[d] = own ? trajectory_at(&voluntary->plan->trajectories[d], INFINITY).value : posture->pose->q[d];
        change = fmax(change, fabs(q[d] - posture->pose->q[d]));
    }
    if (change < OTHER_POSTURE)
        return;
    posture_adjust(former, hand, voluntary->goals[hand], TIGHT, 0);
    if (vec_length(goal_error(&voluntary->goals[hand], former->pose, hand)) <
            placement_miss(voluntary, &voluntary->goals[hand], hand) + POINT_IN_RANGE &&
        clearance_overlap(former->clearance, former->pose, EFFECTOR(hand)) < POINT_IN_RANGE)
        pose_set(posture->pose, q, NULL);
}

static void solve_goals(Voluntary *voluntary, Effectors sought, Effectors spared) {
    posture_solve(voluntary->posture, voluntary->goals, sought, spared);
    for (int e = 0; e < voluntary->posture->rows / 3; e++)
        if (sought & EFFECTOR(e))
            steering_stretch(voluntary->steering, voluntary->posture, e, voluntary->goals[e]);
}

// The `newest` hand gets the trunk to itself where all the goals cannot be met together.
static bool solve_hands(Voluntary *voluntary, int newest) {
    Posture *posture = voluntary->posture;
    Effectors sought = effectors_with_goals(voluntary, posture->limbs->hands),
              first = newest < 0 ? sought : EFFECTOR(newest);
    posture_relax(posture, posture->limbs->hands, 0);
    if (!sought)
        return true;
    solve_goals(voluntary, sought, 0);
    if (sought != first) {
        if (placement_miss(voluntary, &voluntary->goals[newest], newest) < POINT_IN_RANGE &&
            workspace_within_strength(voluntary->inverse, posture, voluntary->held, sought))
            return true;
        posture_relax(posture, posture->limbs->hands, 0);
        solve_goals(voluntary, first, 0);
    }
    bool strong = workspace_within_strength(voluntary->inverse, posture, voluntary->held, first);
    if (sought != first)
        solve_goals(voluntary, sought & ~first, first);
    clear_hands(voluntary, sought & ~first);
    clear_hands(voluntary, first);
    return strong;
}

bool place_hands(Voluntary *voluntary, int newest) {
    Effectors keeping = effectors_with_goals(voluntary, voluntary->model->limbs->hands);
    bool strong = solve_hands(voluntary, newest);
    for (int e = 0; e < voluntary->posture->rows / 3; e++)
        if (e != newest && keeping & EFFECTOR(e))
            keep_arm(voluntary, e);
    return strong;
}

bool placement_give_way(Voluntary *voluntary, int hand) {
    Posture *posture = voluntary->posture;
    if (clearance_overlap(posture->clearance, posture->pose, EFFECTOR(hand)) < POINT_IN_RANGE)
        return false;
    posture_adjust(posture, hand, voluntary->goals[hand], TIGHT, SHORT_MARGIN);
    clear_hands(voluntary, EFFECTOR(hand));
    return true;
}

void placement_close_loops(Voluntary *voluntary, Effectors hands, const bool *kept) {
    Posture *posture = voluntary->posture;
    Goal places[MOST_EFFECTORS];
    for (int e = 0; e < posture->rows / 3; e++)
        places[e] = goal_at(posture->pose, e);
    for (int round = 0; round <= CLOSING_ROUNDS; round++) {
        for (int e = 0; e < posture->rows / 3 && round; e++)
            if (hands & EFFECTOR(e) && placement_miss(voluntary, &places[e], e) > LOOP_CLOSED)
                posture_adjust(posture, e, places[e], TIGHT, 0);
        loops_close(voluntary->loops, posture->pose->q, kept);
        pose_place(posture->pose);
    }
}

// The postural coordinate under both the neck and the arms that most turns the head to the left; or -1.
static int find_twist(Voluntary *voluntary, int head, double *gain) {
    Posture *posture = voluntary->posture;
    const Limbs *limbs = posture->limbs;
    const double *yaws = &posture->jacobian[(3 * head + 1) * voluntary->plan->count];
    int twist = -1;
    *gain = LEAST_TWIST;
    posture_linearise(posture, voluntary->setpoint);
    for (int p = 0; p < limbs->postural_count; p++) {
        const Postural *postural = &limbs->posturals[p];
        double yaw =
            postural->moves & limbs->spared_by_heads ? postural_value(postural, yaws) * postural->size : 0;
        twist = fabs(yaw) > fabs(*gain) ? p : twist;
        *gain = twist == p ? yaw : *gain;
    }
    return twist;
}

void voluntary_prefer_yaw(Voluntary *voluntary, int head, double yaw) {
    Posture *posture = voluntary->posture;
    double gain;
    int twist = find_twist(voluntary, head, &gain);
    memset(posture->preferred, 0, sizeof(double) * (size_t)posture->limbs->postural_count);
    if (twist >= 0)
        posture->preferred[twist] = clamp(yaw / gain, -EASY_TWIST * posture->limbs->posturals[twist].below,
                                          EASY_TWIST * posture->limbs->posturals[twist].above);
}

void placement_unpin(Voluntary *voluntary, int effector) {
    for (int d = 0; d < voluntary->plan->count; d++)
        voluntary->posture->pinned[d] &= voluntary->model->limbs->moves[d] != EFFECTOR(effector) ||
                                         skeleton_floats(voluntary->model->skeleton, d);
}
