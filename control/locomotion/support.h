// Shares a centre of pressure between two soles.
#pragma once

#include "control/locomotion/planner.h"

// Where a sole may press, in the units of GaitTuning.
typedef struct {
    double back, front, side;
    double margin;      // m, which is taken off those
    double least_share; // of the weight
} SoleLimits;

typedef struct {
    double right_share; // of the weight
    Vec3 place;         // m: x ahead of each ankle, and z to the right of each sole's middle
    Vec3 beyond;        // m by which the wanted point lies outside the support, in the world's axes
} Support;

Support support_under(const GaitView *view, Vec3 wanted, SoleLimits limits);
// The point between the soles at which a body stands most easily.
Vec3 support_middle(const GaitView *view, double right_share);
