// How a pedestrian chooses its gait's goal, so as to keep to its root and out of others' way. The constants
// are its tuning's `following`.
#pragma once

#include "control/agent/pedestrian.h"

// In each control period.
GaitGoal following_goal(const Agent *agent);
// Adds to its `dodge`, if the two are about to pass too closely.
void following_give_way(Agent *agent, const Agent *other);
