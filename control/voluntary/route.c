#include "control/voluntary/route.h"

#include "base/random.h"

#include <string.h>

static const double STEP = 0.08, LONGEST_BRANCH = 0.8; // rad
static const double GRAZE = 0.001;                     // m
enum { MOST_TRIES = 600 };

Router *router_create(Scope *scope, Posture *scratch) {
    const Limbs *limbs = scratch->limbs;
    int dofs = scratch->pose->skeleton->dof_count, counts[MOST_EFFECTORS] = {0}, most = 0;
    for (int d = 0; d < dofs; d++)
        if (serves_one(limbs->moves[d]) && limbs->moves[d] & limbs->hands)
            most = max_int(most, ++counts[__builtin_ctzll(limbs->moves[d])]);
    Router *router = NEW(scope, Router, 1);
    *router = (Router){.posture = scratch,
                       .dofs = NEW(scope, int, most),
                       .ends = {NEW(scope, double, dofs), NEW(scope, double, dofs)},
                       .nodes = NEW(scope, double, MOST_NODES *most),
                       .values = NEW(scope, double, limbs->postural_count)};
    return router;
}

void router_select(Router *router, int hand) {
    const Posture *posture = router->posture;
    router->hand = hand;
    router->count = 0;
    for (int d = 0; d < posture->pose->skeleton->dof_count; d++)
        if (posture->limbs->moves[d] == EFFECTOR(hand) && !posture->pinned[d])
            router->dofs[router->count++] = d;
}

static double *node(const Router *router, int index) {
    return &router->nodes[index * router->count];
}

static double distance(const Router *router, const double *a, const double *b) {
    double sum = 0;
    for (int i = 0; i < router->count; i++)
        sum += square(a[i] - b[i]);
    return sqrt(sum);
}

// The rest of the body is as at one of the ends.
static double overlap_at(const Router *router, bool side, const double *from, const double *to,
                         double share) {
    Pose *pose = router->posture->pose;
    memcpy(pose->q, router->ends[side], sizeof(double) * (size_t)pose->skeleton->dof_count);
    for (int i = 0; i < router->count; i++)
        pose->q[router->dofs[i]] = lerp(from[i], to[i], share);
    pose_place(pose);
    return clearance_overlap(router->posture->clearance, pose, EFFECTOR(router->hand));
}

// How far it can go from a node toward a target, as a share of the way, up to `most` radians.
static double clear_share(const Router *router, int from, const double *target, double most) {
    bool side = router->sides[from];
    double length = distance(router, node(router, from), target), limit = fmin(1, most / length);
    int steps = 1 + (int)(limit * length / STEP);
    for (int step = 1; step <= steps; step++)
        if (overlap_at(router, side, node(router, from), target, limit * step / steps) >
            router->allowed[side])
            return limit * (step - 1) / steps;
    return limit;
}

// Adds a node to one tree, as far toward the target as is clear. Returns the share of the way that it went.
static double grow(Router *router, bool side, const double *target, double most) {
    int nearest = side;
    for (int i = 2; i < router->node_count; i++)
        if (router->sides[i] == side &&
            distance(router, node(router, i), target) < distance(router, node(router, nearest), target))
            nearest = i;
    double share = clear_share(router, nearest, target, most);
    if (share == 0)
        return 0;
    for (int i = 0; i < router->count; i++)
        node(router, router->node_count)[i] = lerp(node(router, nearest)[i], target[i], share);
    router->parents[router->node_count] = nearest;
    router->sides[router->node_count++] = side;
    return share;
}

// A joint that postures use little is drawn near its neutral value.
static void draw_target(Router *router, Random *random, double *target) {
    const Limbs *limbs = router->posture->limbs;
    for (int p = 0; p < limbs->postural_count; p++) {
        const Postural *postural = &limbs->posturals[p];
        router->values[p] =
            postural->moves == EFFECTOR(router->hand)
                ? postural->neutral + 0.9 * random_between(random, -postural->below, postural->above) /
                                          fmax(1, postural->cost)
                : 0;
    }
    posture_spread(router->posture, router->values);
    for (int i = 0; i < router->count; i++)
        target[i] = router->posture->pose->q[router->dofs[i]];
}

// The two newest nodes are one posture, in the two trees. Each node of the route then goes on to the last
// that it can reach directly.
static void trace_route(Router *router) {
    int *route = router->route, count = 0, newest = router->node_count - 1,
        first = newest - router->sides[newest];
    for (int i = first; i >= 0; i = router->parents[i])
        count++;
    for (int i = first, place = count; i >= 0; i = router->parents[i])
        route[--place] = i;
    for (int i = router->parents[newest - !router->sides[newest]]; i >= 0; i = router->parents[i])
        route[count++] = i;
    router->route_count = 1;
    for (int at = 0, next; at < count - 1; at = next) {
        for (next = count - 1;
             next > at + 1 && clear_share(router, route[at], node(router, route[next]), INFINITY) < 1;
             next--) {
        }
        route[router->route_count++] = route[next];
    }
}

bool router_find(Router *router) {
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < router->count; i++)
            node(router, side)[i] = router->ends[side][router->dofs[i]];
        router->parents[side] = -1;
        router->sides[side] = side;
        router->allowed[side] = overlap_at(router, side, node(router, side), node(router, side), 0) + GRAZE;
    }
    router->node_count = 2;
    Random random = {1};
    double target[MOST_COORDINATES];
    for (int try = 0; try < MOST_TRIES && router->node_count + 2 <= MOST_NODES; try++) {
        draw_target(router, &random, target);
        if (grow(router, try % 2, target, LONGEST_BRANCH) > 0 &&
            grow(router, !(try % 2), node(router, router->node_count - 1), INFINITY) == 1) {
            trace_route(router);
            return true;
        }
    }
    return false;
}

void router_point(const Router *router, double share, double *values) {
    const int *route = router->route;
    double left = 0, length = 0;
    int leg = 0;
    for (int i = 1; i < router->route_count; i++)
        left += share * distance(router, node(router, route[i - 1]), node(router, route[i]));
    do {
        left -= length;
        leg++;
        length = distance(router, node(router, route[leg - 1]), node(router, route[leg]));
    } while (left > length && leg < router->route_count - 1);
    for (int i = 0; i < router->count; i++)
        values[i] = lerp(node(router, route[leg - 1])[i], node(router, route[leg])[i],
                         length > 0 ? left / length : 0);
}
