#include "training/sampling/sensitivity.h"

#include <cblas.h>
#include <string.h>

// The stretch reflex's activation for a unit of strain, on average over its two ways, which rises by SCALING
// times the activation; and the long-latency reflex's stiffness over the mass, in 1/s².
static const double STRAIN_GAIN = 1, SCALING = 5, MASS_GAIN = 430;
// A muscle at its least activation cannot relax, so no stiffness is exact, and errors of several joints that
// should cancel do not. Each joint's own error therefore counts too: by this share of how it would move the
// effectors alone, and by at least this lever.
static const double JOINT_SHARE = 0.5, LEAST_LEVER = 0.1;
// The least stiffness of any joint, and that of a closed loop, in N·m/rad or N/m.
static const double LEAST_STIFFNESS = 1e-3, LOOP_STIFFNESS = 1e7;

Sensitivity *sensitivity_create(Scope *scope, const Inverse *inverse) {
    const Skeleton *skeleton = inverse->posture->pose->skeleton;
    int dofs = skeleton->dof_count, rows = inverse->posture->rows + dofs;
    return COPY(scope, Sensitivity,
                (&(Sensitivity){inverse, dofs, rows, NEW(scope, double, dofs *dofs),
                                NEW(scope, double, rows *dofs), NEW(scope, Inertia, skeleton->bone_count)}),
                1);
}

static void add_muscle(Sensitivity *s, int m, double strain_gain) {
    const Statics *statics = s->inverse->statics;
    const Musculature *musculature = statics->musculature;
    double stiffness = strain_gain * (1 + SCALING * statics->activations[m]) * statics->states[m].gain /
                       musculature->hills[m].muscle->fibre_length;
    for (int k = musculature->arm_start[m]; k < musculature->arm_start[m + 1]; k++)
        for (int l = musculature->arm_start[m]; l < musculature->arm_start[m + 1]; l++)
            s->stiffness[musculature->arm_dof[k] * s->dofs + musculature->arm_dof[l]] +=
                stiffness * statics->arms[k] * statics->arms[l];
}

// The mass matrix is found by the composite-rigid-body method.
static void add_masses(Sensitivity *s) {
    const Statics *statics = s->inverse->statics;
    const Skeleton *skeleton = statics->pose->skeleton;
    const Mobility *mobilities = skeleton->mobilities;
    memcpy(s->carried, statics->dynamics->inertias, sizeof(Inertia) * (size_t)skeleton->bone_count);
    for (int b = skeleton->bone_count - 1; b > 0; b--) {
        Inertia *parent = &s->carried[skeleton->body->bones[b].parent];
        *parent = inertia_add(parent, &s->carried[b]);
    }
    for (int m = 0; m < skeleton->mobility_count; m++) {
        Spatial momentum = inertia_apply(&s->carried[mobilities[m].bone], statics->pose->motions[m]);
        for (int above = m; above >= 0; above = mobilities[above].parent) {
            double term = MASS_GAIN * spatial_dot(statics->pose->motions[above], momentum);
            s->stiffness[mobilities[m].dof * s->dofs + mobilities[above].dof] += term;
            s->stiffness[mobilities[above].dof * s->dofs + mobilities[m].dof] += above == m ? 0 : term;
        }
    }
}

void sensitivity_add_reflexes(Sensitivity *s, double strain_gain) {
    const Statics *statics = s->inverse->statics;
    for (int m = 0; m < statics->musculature->muscle_count; m++)
        add_muscle(s, m, strain_gain);
    add_masses(s);
    cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, s->dofs, statics->loop_rows, LOOP_STIFFNESS,
                statics->loop_jacobian, s->dofs, 1, s->stiffness, s->dofs);
}

void sensitivity_find(Sensitivity *s) {
    const Posture *posture = s->inverse->posture;
    int dofs = s->dofs;
    memset(s->stiffness, 0, sizeof(double) * (size_t)(dofs * dofs));
    for (int d = 0; d < dofs; d++)
        s->stiffness[d * (dofs + 1)] =
            skeleton_coordinate(posture->pose->skeleton, d)->stiffness + LEAST_STIFFNESS;
    sensitivity_add_reflexes(s, STRAIN_GAIN);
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
