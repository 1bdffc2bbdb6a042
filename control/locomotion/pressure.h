// Where each sole is to press. Moving that point is how the ankles balance the body.
#pragma once

#include "control/locomotion/planner.h"

typedef struct {
    Vec3 places[2];     // m from under each ankle: x along the sole, and z to its right
    double right_share; // of the weight, while it stands
    double heel_rise;   // m by which the centre of mass is past where the stance heel rises; negative before
} Pressure;

Pressure pressure_plan(GaitPlan *plan, const GaitGoal *goal, const GaitView *view);
