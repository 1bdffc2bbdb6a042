// From goals, poses and tracks to a plan.
#include "control/voluntary/hand_path.h"
#include "control/voluntary/move.h"
#include "control/voluntary/placement.h"

// An arm that the head would now meet gives way.
bool voluntary_turn(Voluntary *voluntary, int head, Mat3 turn, double eyes_share, double time,
                    double duration) {
    Effectors hands = voluntary->model->limbs->hands;
    voluntary->eyes_share = eyes_share;
    voluntary->goals[head] = (Goal){.set = true, .turn = turn};
    placement_unpin(voluntary, head);
    if (hands && !effectors_with_goals(voluntary, hands))
        place_hands(voluntary, -1);
    place_heads(voluntary);
    move_start(voluntary, (Named){.aimed = EFFECTOR(head)}, time, duration);
    for (int e = 0; e < voluntary->posture->rows / 3; e++)
        if (effectors_with_goals(voluntary, hands) & EFFECTOR(e) &&
            (placement_give_way(voluntary, e) || !hand_path_is_clear(voluntary, e, time)))
            move_start(voluntary, (Named){.aimed = EFFECTOR(e)}, time, 0);
    return placement_miss(voluntary, &voluntary->goals[head], head) < eyes_share + TURN_IN_RANGE;
}

// Returns whether the muscles can hold the posture.
static bool move_hand(Voluntary *voluntary, int hand, Goal goal, Obstacles obstacles, double time,
                      double duration) {
    Clearance *clearance = voluntary->posture->clearance;
    clearance->obstacles = obstacles;
    voluntary->goals[hand] = goal;
    placement_unpin(voluntary, hand);
    bool strong = place_hands(voluntary, goal.set ? hand : -1);
    place_heads(voluntary);
    move_start(voluntary, (Named){.aimed = EFFECTOR(hand)}, time, duration);
    clearance->obstacles = (Obstacles){0};
    return strong;
}

bool voluntary_reach(Voluntary *voluntary, int hand, Vec3 point, Obstacles obstacles, double time,
                     double duration) {
    Goal goal = {.set = true, .point = point};
    bool in_range = move_hand(voluntary, hand, goal, obstacles, time, duration) &&
                    placement_miss(voluntary, &goal, hand) < POINT_IN_RANGE;
    if (!in_range) // so that it does not go on dragging the trunk away from later goals
        voluntary->goals[hand] = voluntary->aims[hand];
    return in_range;
}

void voluntary_release(Voluntary *voluntary, int hand, Obstacles obstacles, double time) {
    move_hand(voluntary, hand, (Goal){0}, obstacles, time, 0);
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
    move_start(voluntary, (Named){.posed = q}, time, duration);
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
    move_start(voluntary, (Named){0}, time, 0);
}

double voluntary_arrival(const Voluntary *voluntary, int effector) {
    double arrival = 0;
    for (int d = 0; d < voluntary->plan->count; d++)
        if (voluntary->model->limbs->moves[d] & EFFECTOR(effector) && !voluntary->posture->pinned[d])
            arrival = fmax(arrival, voluntary->plan->trajectories[d].end);
    return arrival;
}
