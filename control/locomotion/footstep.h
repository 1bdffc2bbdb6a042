// Where a swinging foot lands, and its way there.
#pragma once

#include "control/locomotion/planner.h"

// Moves the plan's swing on by a period, and returns the acceleration that the ankle needs to follow it.
// `pressure` is the stance foot's centre of pressure, from its ankle: x along the sole, and z to its right.
Vec3 footstep_advance(GaitPlan *plan, const GaitView *view, Vec3 pressure);
