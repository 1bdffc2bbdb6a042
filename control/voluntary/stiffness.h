// How hard the usual reflexes pull a held posture back when it strays.
#pragma once

#include "body/muscle/statics.h"

// Fills a [dof_count][dof_count] matrix, in N·m/rad, which takes in the closed loops too. `strain_gain` is
// the stretch reflex's. The statics must be solved, and `carried` is room for each bone.
void reflex_stiffness(const Statics *statics, double strain_gain, Inertia *carried, double *stiffness);
