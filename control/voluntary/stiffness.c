#include "control/voluntary/stiffness.h"

#include <string.h>

// The stretch reflex's gain rises by the first times the activation. The second is the long-latency reflex's
// stiffness over the mass, in 1/s².
static const double SCALING = 5, MASS_GAIN = 430;
static const double LOOP_STIFFNESS = 1e7; // N/m

static void add_muscle(const Statics *statics, int m, double strain_gain, double *stiffness) {
    const Musculature *musculature = statics->musculature;
    double along = strain_gain * (1 + SCALING * statics->activations[m]) * statics->states[m].gain /
                   musculature->hills[m].muscle->fibre_length;
    for (int k = musculature->arm_start[m]; k < musculature->arm_start[m + 1]; k++)
        for (int l = musculature->arm_start[m]; l < musculature->arm_start[m + 1]; l++)
            stiffness[musculature->arm_dof[k] * musculature->skeleton->dof_count + musculature->arm_dof[l]] +=
                along * statics->arms[k] * statics->arms[l];
}

// The mass matrix is found by the composite-rigid-body method.
static void add_masses(const Statics *statics, Inertia *carried, double *stiffness) {
    const Skeleton *skeleton = statics->pose->skeleton;
    const Mobility *mobilities = skeleton->mobilities;
    memcpy(carried, statics->dynamics->inertias, sizeof(Inertia) * (size_t)skeleton->bone_count);
    for (int b = skeleton->bone_count - 1; b > 0; b--) {
        Inertia *parent = &carried[skeleton->body->bones[b].parent];
        *parent = inertia_add(parent, &carried[b]);
    }
    for (int m = 0; m < skeleton->mobility_count; m++) {
        Spatial momentum = inertia_apply(&carried[mobilities[m].bone], statics->pose->motions[m]);
        for (int above = m; above >= 0; above = mobilities[above].parent) {
            double term = MASS_GAIN * spatial_dot(statics->pose->motions[above], momentum);
            stiffness[mobilities[m].dof * skeleton->dof_count + mobilities[above].dof] += term;
            stiffness[mobilities[above].dof * skeleton->dof_count + mobilities[m].dof] +=
                above == m ? 0 : term;
        }
    }
}

void reflex_stiffness(const Statics *statics, double strain_gain, Inertia *carried, double *stiffness) {
    int dofs = statics->pose->skeleton->dof_count;
    memset(stiffness, 0, sizeof(double) * (size_t)(dofs * dofs));
    for (int m = 0; m < statics->musculature->muscle_count; m++)
        add_muscle(statics, m, strain_gain, stiffness);
    add_masses(statics, carried, stiffness);
    for (int i = 0; i < statics->loop_rows; i++) {
        const double *row = &statics->loop_jacobian[i * dofs];
        for (int k = 0; k < dofs * dofs; k++)
            stiffness[k] += LOOP_STIFFNESS * row[k / dofs] * row[k % dofs];
    }
}
