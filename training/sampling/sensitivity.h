// How an error in each muscle's activation would move the effectors and the joints, once the joints' springs
// and the usual reflexes have taken it up.
#pragma once

#include "control/voluntary/inverse.h"

// A metre of a hand's error counts as this many radians of a head's.
#define RADIANS_A_METRE 3.0

static inline double radians_for(const Limbs *limbs, int effector) {
    return limbs->heads & EFFECTOR(effector) ? 1 : RADIANS_A_METRE;
}

typedef struct {
    const Inverse *inverse;
    int dofs, rows;    // three rows an effector, and then one a dof
    double *stiffness; // [dofs][dofs], N·m/rad
    double *yields;    // [rows][dofs], rad for a N·m
    Inertia *carried;  // [bone_count]
} Sensitivity;

Sensitivity *sensitivity_create(Scope *scope, const Inverse *inverse);
// Follows inverse_hold.
void sensitivity_find(Sensitivity *sensitivity);
// In radians for a unit of activation.
double sensitivity_gain(const Sensitivity *sensitivity, int row, int muscle);
