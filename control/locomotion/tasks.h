// From the gait's plan to the joints' torques, by tasks for the feet, the knees, the pelvis and the trunk.
#pragma once

#include "control/locomotion/planner.h"

// Solves the view's whole body. `torques` is [dof_count]: it has the last period's for the muscle groups'
// dofs, and gets this one's.
void tasks_solve(GaitPlan *plan, const GaitGoal *goal, const GaitView *view, double *torques);
