#include "control/voluntary/inverse.h"

#include <string.h>

// A reserve costs as much as one fully active muscle when it is this share of its dof's strength, plus the
// torque that would bend the joint's own spring by SPRING_GIVE radians.
static const double RESERVE_SHARE = 0.01, SPRING_GIVE = 0.01;
// A neck has muscles to spare at every joint, and its head shows the least sag, so its reserves cost more.
static const double NECK_EXACTNESS = 2;
// A joint that only a synergy moves need not be just where that puts it, and may give by this share of its
// range.
static const double SYNERGY_GIVE = 0.05;
// The same for the part of the reserves that would move an effector.
static const double TASK_SHARE = 0.003;
// The same measures for the largest reserves with which a pose counts as held: the joints give a little, and
// the correction makes up for it.
static const double HELD_SHARE = 0.09, HELD_TASK_SHARE = 0.03;
static const double BRACED_LEVEL = 0.5;
// Solves stop within this many of the reserves that cost one muscle.
static const double SOLVED = 0.05;

// A torque error moves an effector by about Jacobian times compliance times error.
static void aim_tasks(Inverse *inverse) {
    Statics *statics = inverse->statics;
    Posture *posture = inverse->posture;
    int dofs = statics->pose->skeleton->dof_count;
    posture_linearise(posture, statics->pose);
    for (int t = 0; t < posture->rows; t++)
        for (int d = 0; d < dofs; d++)
            statics->tasks[t * dofs + d] =
                inverse->task_weights[t] * posture->jacobian[t * dofs + d] * inverse->compliance[d];
}

static void weigh_tasks(Inverse *inverse) {
    const Statics *statics = inverse->statics;
    int dofs = statics->pose->skeleton->dof_count;
    for (int t = 0; t < statics->task_rows; t++)
        inverse->task_weights[t] = 1;
    aim_tasks(inverse);
    for (int first = 0; first < statics->task_rows; first += 3) {
        double strength = 0;
        for (int d = 0; d < dofs; d++) {
            const double *column = &statics->tasks[first * dofs + d];
            strength +=
                vec_length(vec3(column[0], column[dofs], column[2 * dofs])) * statics->strengths[d] / 3;
        }
        for (int t = first; t < first + 3; t++)
            inverse->task_weights[t] = strength > 0 ? 1 / (TASK_SHARE * strength) : 0;
    }
}

static double *find_yields(Scope *scope, const Model *model) {
    double *yields = NEW(scope, double, model->skeleton->dof_count);
    for (int p = 0; p < model->limbs->postural_count; p++) {
        const Postural *postural = &model->limbs->posturals[p];
        for (int k = 0; k < postural->count; k++) {
            const Coordinate *c = skeleton_coordinate(model->skeleton, postural->dofs[k]);
            yields[postural->dofs[k]] = c->stiffness * fmax(SPRING_GIVE, postural->synergy * SYNERGY_GIVE *
                                                                             fmin(c->high - c->low, 1));
        }
    }
    return yields;
}

void inverse_share(Inverse *inverse, const double *shares) {
    const Skeleton *skeleton = inverse->posture->pose->skeleton;
    posture_share(inverse->posture, shares);
    for (int d = 0; d < skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        inverse->compliance[d] = shares[d] * fmin(c->high - c->low, 2 * M_PI) / c->posture_cost;
    }
}

Inverse *inverse_create(Scope *scope, const Model *model, const double *shares) {
    int muscles = model->musculature->muscle_count;
    Posture *posture = posture_create(scope, model->skeleton, model->limbs);
    Inverse *inverse = NEW(scope, Inverse, 1);
    *inverse = (Inverse){.statics = statics_create(scope, model->musculature, posture->rows),
                         .posture = posture,
                         .task_weights = NEW(scope, double, posture->rows),
                         .compliance = NEW(scope, double, model->skeleton->dof_count),
                         .yields = find_yields(scope, model),
                         .relaxed = NEW(scope, double, muscles),
                         .braced = NEW(scope, double, muscles),
                         .movement = NEW(scope, double, muscles),
                         .blend = NEW(scope, double, muscles)};
    for (int d = 0; d < model->skeleton->dof_count; d++)
        inverse->statics->weights[d] =
            (moves_heads_only(model->limbs, model->limbs->moves[d]) ? NECK_EXACTNESS : 1) /
            (RESERVE_SHARE * inverse->statics->strengths[d] + inverse->yields[d] + 1e-3);
    inverse_share(inverse, shares);
    weigh_tasks(inverse);
    inverse->statics->problem->tolerance = SOLVED;
    return inverse;
}

static void keep(const Inverse *inverse, double *activations) {
    memcpy(activations, inverse->statics->activations,
           sizeof(double) * (size_t)inverse->statics->musculature->muscle_count);
}

double inverse_lack(const Inverse *inverse, int dof) {
    const Statics *statics = inverse->statics;
    return fabs(statics->reserves[dof]) /
           (HELD_SHARE * statics->strengths[dof] + inverse->yields[dof] + 1e-3);
}

double inverse_hold(Inverse *inverse, const double *q, const double *held, int *weakest) {
    Statics *statics = inverse->statics;
    for (int e = 0; e < statics->task_rows / 3; e++)
        statics->external->held[e] = held ? held[e] : 0;
    statics_reset(statics);
    statics_pose(statics, q, NULL, NULL);
    aim_tasks(inverse);
    statics_solve(statics, NULL, 0);
    keep(inverse, inverse->relaxed);
    int dofs = statics->pose->skeleton->dof_count;
    double worst = 0;
    *weakest = 0;
    for (int d = 0; d < dofs; d++) {
        double lack = inverse_lack(inverse, d);
        if (lack > worst) {
            worst = lack;
            *weakest = d;
        }
    }
    for (int t = 0; t < statics->task_rows; t++)
        worst = fmax(worst, fabs(statics->problem->residual[dofs + t]) * TASK_SHARE / HELD_TASK_SHARE);
    return worst;
}

void inverse_brace(Inverse *inverse) {
    memset(inverse->statics->problem->residual, 0, sizeof(double) * (size_t)inverse->statics->problem->rows);
    statics_solve(inverse->statics, NULL, BRACED_LEVEL);
    keep(inverse, inverse->braced);
}

void inverse_move(Inverse *inverse, const Motion *motion, double tone) {
    Statics *statics = inverse->statics;
    int muscles = statics->musculature->muscle_count;
    for (int m = 0; m < muscles; m++)
        statics->activations[m] = inverse->blend[m] = lerp(inverse->relaxed[m], inverse->braced[m], tone);
    // Only the change that the motion makes is asked for, so that no motion means no change.
    statics_evaluate(statics);
    statics_pose(statics, motion->q, motion->speed, motion->acceleration);
    for (int d = 0; d < statics->pose->skeleton->dof_count; d++)
        statics->needed[d] -= statics->reserves[d];
    memset(statics->problem->residual, 0, sizeof(double) * (size_t)statics->problem->rows);
    statics_solve(statics, inverse->blend, 0);
    for (int m = 0; m < muscles; m++)
        inverse->movement[m] = statics->activations[m] - inverse->blend[m];
}
