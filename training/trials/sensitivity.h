// How an error in each muscle's activation would turn a head, once joint springs and reflexes have taken it
// up.
#pragma once

#include "control/voluntary/inverse.h"

typedef struct {
    int *place_of;     // [dof_count]: its place among those of the neck, or -1
    int count;         // of those
    double *stiffness; // [count][count], N·m/rad
    double *factor;    // [count][count], scratch
    double *yields;    // [3][count], rad of the head for a N·m
} Sensitivity;

Sensitivity *sensitivity_create(Scope *scope, const Model *model);
// Follows inverse_hold.
void sensitivity_find(Sensitivity *sensitivity, const Inverse *inverse, int head);
double sensitivity_gain(const Sensitivity *sensitivity, const Inverse *inverse, int axis, int muscle);
