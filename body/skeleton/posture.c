// A posture, its Jacobian, and the changes that need no search.
#include "body/skeleton/posture_parts.h"

#include "base/least_squares.h"
#include "body/skeleton/loops.h"

#include <string.h>

// Keeps the equations solvable where an effector cannot move in some direction.
static const double NUDGE_SLACK = 1e-3;

Posture *posture_create(Scope *scope, const Skeleton *skeleton, const Limbs *limbs) {
    int dofs = skeleton->dof_count, count = limbs->postural_count,
        rows = 3 * skeleton->body->effector_names.count,
        constraints = 3 * loop_block_count(skeleton->body) + MOST_BINDING_LIMITS,
        most = rows + MOST_INTRUSIONS + constraints;
    Posture *posture = NEW(scope, Posture, 1);
    *posture = (Posture){.limbs = limbs,
                         .pose = pose_create(scope, skeleton),
                         .pinned = NEW(scope, bool, dofs),
                         .rows = rows,
                         .jacobian = NEW(scope, double, rows *dofs),
                         .compliance = NEW(scope, double, count),
                         .effort = NEW(scope, double, count),
                         .change = NEW(scope, double, count),
                         .shrink = NEW(scope, double, count),
                         .active = NEW(scope, bool, count),
                         .bones = NEW(scope, int, skeleton->bone_count),
                         .preferred = NEW(scope, double, count),
                         .anchor = NEW(scope, double, count),
                         .beyond = NEW(scope, double, dofs),
                         .gradient = NEW(scope, double, dofs),
                         .reduced = NEW(scope, double, most *count),
                         .constraints = NEW(scope, double, constraints *dofs),
                         .gaps = NEW(scope, double, constraints),
                         .system = NEW(scope, double, most *most),
                         .multipliers = NEW(scope, double, most),
                         .best = NEW(scope, double, count)};
    posture_share(posture, NULL);
    return posture;
}

void posture_share(Posture *posture, const double *shares) {
    for (int p = 0; p < posture->limbs->postural_count; p++) {
        const Postural *postural = &posture->limbs->posturals[p];
        posture->compliance[p] = (shares && !postural->synergy ? shares[postural->dofs[0]] : 1) *
                                 (postural->below + postural->above) / postural->cost;
    }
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

void posture_linearise(Posture *posture, const Pose *pose) {
    const Skeleton *skeleton = pose->skeleton;
    int count = skeleton->dof_count;
    memset(posture->jacobian, 0, sizeof(double) * (size_t)(posture->rows * count));
    for (int e = 0; e < posture->rows / 3; e++) {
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

void posture_reduce(Posture *posture, Effectors sought) {
    int dofs = posture->pose->skeleton->dof_count, count = posture->limbs->postural_count;
    for (int i = 0; i < posture->rows; i++)
        for (int p = 0; p < count; p++) {
            const Postural *postural = &posture->limbs->posturals[p];
            double sum = 0;
            for (int k = 0;
                 k < postural->count && posture->active[p] && postural->moves & sought & EFFECTOR(i / 3); k++)
                sum += postural->weights[k] * posture->jacobian[i * dofs + postural->dofs[k]];
            posture->reduced[i * count + p] = sum;
        }
}

void posture_distribute(Posture *posture, int rows, double slack) {
    int count = posture->limbs->postural_count;
    const double *reduced = posture->reduced, *compliance = posture->compliance;
    for (int i = 0; i < rows; i++)
        for (int j = 0; j <= i; j++) {
            double sum = i == j ? slack : 0;
            for (int p = 0; p < count; p++)
                sum += reduced[i * count + p] * compliance[p] * reduced[j * count + p];
            posture->system[i * rows + j] = sum;
        }
    bool solved = cholesky_solve(posture->system, posture->multipliers, rows);
    for (int p = 0; p < count; p++) {
        posture->change[p] = 0;
        for (int i = 0; i < rows && solved; i++)
            posture->change[p] += compliance[p] * reduced[i * count + p] * posture->multipliers[i];
    }
}

Vec3 posture_moves(const Posture *posture, int effector, const double *change) {
    int dofs = posture->pose->skeleton->dof_count;
    const double *rows = &posture->jacobian[3 * effector * dofs];
    Vec3 sum = {0};
    for (int d = 0; d < dofs; d++)
        sum = vec_step(sum, vec3(rows[d], rows[dofs + d], rows[2 * dofs + d]), change[d]);
    return sum;
}

void posture_nudge(Posture *posture, const Vec3 *offsets, Effectors sought, double *change) {
    for (int e = 0; e < posture->rows / 3; e++) {
        Vec3 left = vec_sub(offsets[e], posture_moves(posture, e, change));
        for (int i = 0; i < 3; i++)
            posture->multipliers[3 * e + i] = vec_at(left, i);
    }
    memset(posture->active, true, (size_t)posture->limbs->postural_count);
    posture_reduce(posture, sought);
    posture_distribute(posture, posture->rows, NUDGE_SLACK);
    for (int p = 0; p < posture->limbs->postural_count; p++)
        postural_add(&posture->limbs->posturals[p], posture->change[p], change);
}

// A limb goes as far toward its limits as it was toward the ends of its ranges.
static void draw_within_limits(Posture *posture, const double *values) {
    const Limbs *limbs = posture->limbs;
    const Skeleton *skeleton = posture->pose->skeleton;
    double *q = posture->pose->q, of_ranges[MOST_LIMBS] = {0}, of_limits[MOST_LIMBS] = {0};
    for (int p = 0; p < limbs->postural_count; p++) {
        const Postural *postural = &limbs->posturals[p];
        double *share = &of_ranges[limbs->limb_of[*postural->dofs]], away = values[p] - postural->neutral;
        *share = clamp(fabs(away) / room_for(postural, away), *share, 1);
    }
    for (int i = 0; i < limbs->ranges.limit_count; i++) {
        const double *limit = ranges_limit(&limbs->ranges, skeleton->dof_count, i);
        double *share = &of_limits[limbs->limb_of_limit[i]];
        *share = fmax(*share, limit_sum(skeleton, limit, q) / limit[skeleton->dof_count]);
    }
    for (int d = 0; d < skeleton->dof_count; d++) {
        int limb = limbs->limb_of[d];
        if (of_limits[limb] > of_ranges[limb])
            q[d] = lerp(skeleton->rest[d], q[d], of_ranges[limb] / of_limits[limb]);
    }
}

void posture_spread(Posture *posture, const double *values) {
    const Limbs *limbs = posture->limbs;
    memcpy(posture->effort, values, sizeof(double) * (size_t)limbs->postural_count);
    memcpy(posture->pose->q, posture->pose->skeleton->rest,
           sizeof(double) * (size_t)posture->pose->skeleton->dof_count);
    for (int p = 0; p < limbs->postural_count; p++) {
        double level = limbs->posturals[p].partner == p ? 1 : sqrt(sqrt(crowding(posture, p)));
        postural_add(&limbs->posturals[p], posture->effort[p] / fmax(1, level), posture->pose->q);
    }
    draw_within_limits(posture, values);
    pose_place(posture->pose);
}
