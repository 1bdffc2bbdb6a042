// How an error in each muscle's activation would turn a head, once joint springs and reflexes have taken it
// up.
#pragma once

#include "control/voluntary/inverse.h"

typedef struct {
    int *place_of, count;                // [dof_count]: its place among those of the neck, or -1
    double *stiffness, *factor, *yields; // the first two are square; the last has a row an axis
} Sensitivity;

Sensitivity *sensitivity_create(Scope *scope, const Model *model);
// Follows inverse_hold.
void sensitivity_find(Sensitivity *sensitivity, const Inverse *inverse, int head);
double sensitivity_gain(const Sensitivity *sensitivity, const Inverse *inverse, int axis, int muscle);
