#include "training/sampling/sensitivity.h"

#include "control/voluntary/stiffness.h"

#include <cblas.h>
#include <string.h>

// The stretch reflex's activation for a unit of strain, on average over its two ways.
static const double STRAIN_GAIN = 1;
// A muscle at its least activation cannot relax, so no stiffness is exact, and errors of several joints that
// should cancel do not. Each joint's own error therefore counts too: by this share of how it would move the
// effectors alone, and by at least this lever.
static const double JOINT_SHARE = 0.5, LEAST_LEVER = 0.1;
static const double LEAST_STIFFNESS = 1e-3; // of any joint, in N·m/rad

Sensitivity *sensitivity_create(Scope *scope, const Inverse *inverse) {
    const Skeleton *skeleton = inverse->posture->pose->skeleton;
    int dofs = skeleton->dof_count, rows = inverse->posture->rows + dofs;
    return COPY(scope, Sensitivity,
                (&(Sensitivity){inverse, dofs, rows, NEW(scope, double, dofs *dofs),
                                NEW(scope, double, rows *dofs), NEW(scope, Inertia, skeleton->bone_count)}),
                1);
}

void sensitivity_find(Sensitivity *s) {
    const Posture *posture = s->inverse->posture;
    int dofs = s->dofs;
    reflex_stiffness(s->inverse->statics, STRAIN_GAIN, s->carried, s->stiffness);
    for (int d = 0; d < dofs; d++)
        s->stiffness[d * (dofs + 1)] +=
            skeleton_coordinate(posture->pose->skeleton, d)->stiffness + LEAST_STIFFNESS;
    memset(s->yields, 0, sizeof(double) * (size_t)(s->rows * dofs));
    for (int i = 0; i < posture->rows * dofs; i++)
        s->yields[i] = radians_for(posture->limbs, i / dofs / 3) * posture->jacobian[i];
    for (int d = 0; d < dofs; d++)
        s->yields[(posture->rows + d) * dofs + d] =
            JOINT_SHARE * hypot(cblas_dnrm2(posture->rows, &s->yields[d], dofs), LEAST_LEVER);
    bool factored = cholesky_factor(s->stiffness, dofs);
    for (int row = 0; row < s->rows && factored; row++)
        cholesky_substitute(s->stiffness, &s->yields[row * dofs], dofs);
}

double sensitivity_gain(const Sensitivity *s, int row, int muscle) {
    const Statics *statics = s->inverse->statics;
    const Musculature *musculature = statics->musculature;
    double turn = 0;
    for (int k = musculature->arm_start[muscle]; k < musculature->arm_start[muscle + 1]; k++)
        turn += s->yields[row * s->dofs + musculature->arm_dof[k]] * statics->arms[k];
    return turn * statics->states[muscle].gain;
}
