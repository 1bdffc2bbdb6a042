#include "control/recovery/support_plan.h"

#include <string.h>

enum { EDGES = 4, ROOT_ROWS = 6, ROWS = KEY_ANGLES + ROOT_ROWS };
static const double FRICTION = 0.45;
static const double MOST_EDGE = 0.6; // weights on one edge
// A point counts in full within the first of these many metres of a surface, and not at all beyond the
// second.
static const double TOUCHING = 0.01, CLEAR = 0.04;
// Errors that cost as much as the most on one edge: N and N·m on the root, and a share of an angle's
// strength.
static const double ROOT_FORCE = 20, ROOT_MOMENT = 6.7, EFFORT = 1.0 / 6;
// N·m, roughly, in a man of this many N. Our own estimates.
static const double STRENGTHS[ANGLE_KINDS] = {150, 150, 150, 150, 150, 150, 200, 150, 60, 180, 130, 50,
                                              15,  80,  80,  80,  60,  60,  35,  45,  12, 15,  15};
static const double USUAL_WEIGHT = 730, TOLERANCE = 0.05;

static double row_weight(const BodyMap *map, int row) {
    return USUAL_WEIGHT / map->weight /
           (row < KEY_ANGLES       ? EFFORT * STRENGTHS[angle_kind(row)]
            : row < KEY_ANGLES + 3 ? ROOT_MOMENT
                                   : ROOT_FORCE);
}

SupportPlan *support_plan_create(Scope *scope, const BodyMap *map, double *held) {
    const Skeleton *skeleton = map->biped->model->skeleton;
    int columns = EDGES * map->point_count, *start = NEW(scope, int, columns + 1),
        *rows = NEW(scope, int, columns *ROWS), count = 0;
    for (int j = 0; j < columns; j++) {
        bool moves[KEY_ANGLES] = {0};
        for (int m = skeleton->links[map->points[j / EDGES].bone].last_mobility; m >= 0;
             m = skeleton->mobilities[m].parent)
            if (map->shares[skeleton->mobilities[m].dof].angle >= 0)
                moves[map->shares[skeleton->mobilities[m].dof].angle] = true;
        for (int row = 0; row < ROWS; row++)
            if (row >= KEY_ANGLES || moves[row])
                rows[count++] = row;
        start[j + 1] = count;
    }
    SupportPlan *plan = NEW(scope, SupportPlan, 1);
    *plan = (SupportPlan){.map = map,
                          .problem = least_squares_create(scope, ROWS, columns, start, rows),
                          .dynamics = dynamics_create(scope, skeleton),
                          .loads = loads_create(scope, skeleton),
                          .edges = NEW(scope, Spatial, columns),
                          .torques = NEW(scope, double, skeleton->dof_count)};
    plan->problem->tolerance = TOLERANCE;
    plan->loads->held = held;
    return plan;
}

// What a wrench's power is for a unit of each of the root's rows: its moment about the pelvis, and its force.
static void root_motions(const Situation *now, Spatial *motions) {
    Vec3 pelvis = situation_joint(now, JOINT_HIPS, 0);
    for (int i = 0; i < 3; i++) {
        Vec3 axis = mat_column(&now->axes, i);
        motions[KEY_ANGLES + i] = (Spatial){axis, vec_cross(pelvis, axis)};
        motions[KEY_ANGLES + 3 + i] = (Spatial){.linear = axis};
    }
}

static double clearance(const Situation *now, Vec3 point) {
    double height = situation_height(now, point);
    bool over_seat = now->seat.height > 0 && height > now->seat.height / 2 &&
                     vec_dot(vec_sub(now->ankles, point), now->axes.x) > now->seat.behind;
    return over_seat ? height - now->seat.height : height;
}

static void set_edges(SupportPlan *plan, const Situation *now, const double *bears, int index,
                      Spatial *motions) {
    const BodyMap *map = plan->map;
    const SupportPoint *point = &map->points[index];
    const Skeleton *skeleton = now->pose->skeleton;
    LeastSquares *problem = plan->problem;
    Vec3 bottom = support_bottom(now->pose, point), normal = vec_sub(vec_axis(1), now->slope);
    double most = point->kind == SUPPORT_KINDS
                      ? 0
                      : MOST_EDGE * map->weight * bears[point->kind] *
                            clamp((CLEAR - clearance(now, bottom)) / (CLEAR - TOUCHING), 0, 1);
    const int *start = &problem->start[EDGES * index];
    if (most == 0) {
        memset(&problem->value[start[0]], 0, sizeof(double) * (size_t)(start[EDGES] - start[0]));
        return;
    }
    memset(motions, 0, sizeof(Spatial) * KEY_ANGLES);
    for (int m = skeleton->links[point->bone].last_mobility; m >= 0; m = skeleton->mobilities[m].parent) {
        const AngleShare *share = &map->shares[skeleton->mobilities[m].dof];
        if (share->angle >= 0)
            motions[share->angle] =
                spatial_step(motions[share->angle], now->pose->motions[m], share->sign * mean_share(share));
    }
    for (int e = 0; e < EDGES; e++) {
        Vec3 force = vec_step(normal, e % 2 ? now->axes.x : now->axes.z, e / 2 ? FRICTION : -FRICTION);
        Spatial edge = plan->edges[EDGES * index + e] = wrench_at(bottom, vec_scale(force, most));
        for (int k = start[e]; k < start[e + 1]; k++)
            problem->value[k] =
                row_weight(map, problem->row[k]) * spatial_dot(motions[problem->row[k]], edge);
    }
}

void support_plan_solve(SupportPlan *plan, const Situation *now, const Pose *still, const double *bears,
                        Vec3 acceleration) {
    const BodyMap *map = plan->map;
    const Skeleton *skeleton = still->skeleton;
    LeastSquares *problem = plan->problem;
    Vec3 gravity = vec_sub(skeleton->body->gravity, acceleration);
    Spatial motions[ROWS];
    loads_clear(plan->loads, skeleton);
    inverse_dynamics(plan->dynamics, still, NULL, gravity, plan->loads, plan->torques);
    root_motions(now, motions);
    for (int row = 0; row < ROWS; row++)
        problem->target[row] =
            row < KEY_ANGLES ? 0
                             : row_weight(map, row) *
                                   spatial_dot(motions[row], plan->dynamics->wrenches[map->biped->pelvis]);
    for (int d = 0; d < skeleton->dof_count; d++) {
        const AngleShare *share = &map->shares[d];
        if (share->angle >= 0)
            problem->target[share->angle] +=
                row_weight(map, share->angle) * share->sign * mean_share(share) * plan->torques[d];
    }
    for (int i = 0; i < map->point_count; i++)
        set_edges(plan, now, bears, i, motions);
    least_squares_solve(problem);
    memset(plan->borne, 0, sizeof plan->borne);
    for (int j = 0; j < problem->columns; j++) {
        const SupportPoint *point = &map->points[j / EDGES];
        if (!(problem->x[j] > 0))
            continue;
        Spatial wrench = spatial_scale(plan->edges[j], problem->x[j]);
        plan->borne[point->side][point->kind] += 2 * wrench.linear.y / map->weight;
        for (int m = skeleton->links[point->bone].last_mobility; m >= 0; m = skeleton->mobilities[m].parent)
            plan->torques[skeleton->mobilities[m].dof] -= spatial_dot(still->motions[m], wrench);
    }
}
