#include "control/voluntary/move.h"

#include "control/voluntary/hand_path.h"
#include "control/voluntary/placement.h"

enum { MILD_ROUNDS = 2, MOST_ROUNDS = 6 };
// An arm has been held back if a joint is this many radians from its plan, or if it presses this many metres
// into something.
static const double ASTRAY = 0.5, PRESSING = 0.002;
// One quick joint slows a move to at most this many seconds.
static const double SLOWEST = 1.8;

static bool is_stale(const Voluntary *voluntary, int dof, Named named) {
    const Trajectory *trajectory = &voluntary->plan->trajectories[dof];
    Effectors moves = voluntary->model->limbs->moves[dof];
    return (named.aimed && moves == named.aimed) || (named.posed && !isnan(named.posed[dof])) ||
           fabs(trajectory_at(trajectory, INFINITY).value - voluntary->posture->pose->q[dof]) > 1e-7;
}

// A move of such an arm takes all its joints but those on a track. They start from where they are, and clear
// of whatever the arm presses on, or else it would go on pulling against that.
static void restart_if_astray(Voluntary *voluntary, bool *stale, int hand, double time) {
    Posture *start = voluntary->router->posture;
    Trajectory *trajectories = voluntary->plan->trajectories;
    bool own[MOST_COORDINATES], moves = false, astray = false;
    for (int d = 0; d < voluntary->plan->count; d++) {
        const Coordinate *coordinate = skeleton_coordinate(start->pose->skeleton, d);
        double planned = trajectory_at(&trajectories[d], time).value;
        own[d] = start->limbs->moves[d] == EFFECTOR(hand) &&
                 (stale[d] || !trajectories[d].curve || time >= trajectories[d].end);
        start->pose->q[d] =
            own[d] ? clamp(voluntary->predicted->q[d], coordinate->low, coordinate->high) : planned;
        moves |= own[d] && stale[d];
        astray |= fabs(start->pose->q[d] - planned) > ASTRAY;
    }
    if (!moves ||
        !(astray || clearance_overlap(start->clearance, voluntary->predicted, EFFECTOR(hand)) > PRESSING))
        return;
    placement_retreat(start, hand);
    for (int d = 0; d < voluntary->plan->count; d++)
        if (own[d]) {
            stale[d] = true;
            trajectories[d] = (Trajectory){.to = start->pose->q[d]};
            voluntary->correction->shift[d] = 0;
        }
}

static Extent extent_of(Voluntary *voluntary, const bool *stale, double time) {
    const Limbs *limbs = voluntary->model->limbs;
    double angle = 0;
    Effectors moved = 0;
    plan_at(voluntary->plan, time, &voluntary->motion);
    for (int d = 0; d < voluntary->plan->count; d++) {
        if (!stale[d])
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
    return extent;
}

static void send(Voluntary *voluntary, const bool *stale, double time, double duration) {
    for (int d = 0; d < voluntary->plan->count; d++)
        if (stale[d])
            plan_move(voluntary->plan, d, time, voluntary->posture->pose->q[d], duration);
}

typedef struct {
    bool stale[MOST_COORDINATES]; // the dofs that get new moves
    Effectors aimed;              // as named
    Effectors hands;              // whose own joints are among those
    double time, duration;        // s
} Move;

// Loops close by the coordinates that a pose does not name, or else by those that are not pinned.
static void take_aims(Voluntary *voluntary, const double *posed) {
    bool kept[MOST_COORDINATES];
    for (int d = 0; d < voluntary->plan->count && voluntary->loops; d++)
        kept[d] = posed ? !isnan(posed[d]) : voluntary->posture->pinned[d];
    if (voluntary->loops)
        placement_close_loops(voluntary, effectors_with_goals(voluntary, voluntary->model->limbs->hands),
                              kept);
    for (int e = 0; e < voluntary->model->body->effector_names.count; e++)
        voluntary->aims[e] = goal_at(voluntary->posture->pose, e);
}

// With no clear way, a hand's joints stop where it is last clear. At first the trunk stops too only for the
// hand that was sent, and another hand may draw back from it.
static void stop_short(Voluntary *voluntary, const Move *move, int hand, double share, bool mild) {
    Pose *posture = voluntary->posture->pose;
    bool stopped[MOST_COORDINATES];
    for (int d = 0; d < voluntary->plan->count; d++) {
        const Trajectory *trajectory = &voluntary->plan->trajectories[d];
        Effectors moves = voluntary->model->limbs->moves[d];
        stopped[d] = move->stale[d] && !voluntary->posture->pinned[d] &&
                     (moves == EFFECTOR(hand) || moves & EFFECTOR(hand) & (mild ? move->aimed : moves));
        if (stopped[d])
            posture->q[d] = lerp(trajectory->from.value, trajectory->to, share);
    }
    pose_place(posture);
    if (mild && clearance_overlap(voluntary->posture->clearance, posture, EFFECTOR(hand)) > 0)
        placement_retreat(voluntary->posture, hand);
    take_aims(voluntary, NULL);
    send(voluntary, stopped, move->time, move->duration);
}

// The hand that was sent goes first. Returns the longest duration that a way needs, or NAN if a hand
// stopped short. Only the last round goes on from there to the other hands.
static double shape_paths(Voluntary *voluntary, const Move *move, int round) {
    int effectors = voluntary->posture->rows / 3;
    double longest = 0;
    send(voluntary, move->stale, move->time, move->duration);
    for (int i = 0; i < 2 * effectors; i++) {
        int hand = i % effectors;
        if (!(move->hands & (i < effectors ? move->aimed : ~move->aimed) & EFFECTOR(hand)))
            continue;
        HandPath path = hand_path_plan(voluntary, hand);
        if (!path.clear)
            stop_short(voluntary, move, hand, path.farthest, round <= MILD_ROUNDS);
        if (!path.clear && round < MOST_ROUNDS)
            return NAN;
        path.extent.mass = voluntary->held[hand];
        longest = fmax(longest, fmax(fmin(path.least_duration, SLOWEST),
                                     path.goes_round ? natural_duration(path.extent) : 0));
    }
    return longest;
}

// One that stops short may be in the way of another, so all are planned again.
static double try_paths(Voluntary *voluntary, const Move *move) {
    double longest = NAN;
    for (int round = 1; isnan(longest); round++)
        longest = shape_paths(voluntary, move, round);
    return longest;
}

void move_start(Voluntary *voluntary, Named named, double time, double duration) {
    const Limbs *limbs = voluntary->model->limbs;
    const bool *pinned = voluntary->posture->pinned;
    Move move = {.aimed = named.aimed, .time = time};
    take_aims(voluntary, named.posed);
    for (int d = 0; d < voluntary->plan->count; d++) {
        move.stale[d] = is_stale(voluntary, d, named);
        move.hands |=
            move.stale[d] && !pinned[d] && serves_one(limbs->moves[d]) ? limbs->moves[d] & limbs->hands : 0;
    }
    for (int d = 0; d < voluntary->plan->count; d++)
        move.stale[d] |= !pinned[d] && serves_one(limbs->moves[d]) && limbs->moves[d] & move.hands;
    for (int e = 0; e < voluntary->posture->rows / 3 && voluntary->predicted; e++)
        if (limbs->hands & EFFECTOR(e))
            restart_if_astray(voluntary, move.stale, e, time);
    move.duration = duration > 0 ? duration : natural_duration(extent_of(voluntary, move.stale, time));
    double needed = try_paths(voluntary, &move);
    if (duration > 0 || needed <= move.duration)
        return;
    move.duration = needed;
    try_paths(voluntary, &move);
}
