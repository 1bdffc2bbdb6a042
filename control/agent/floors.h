// A pedestrian's ground. Each foot meets a plane of its own, which is laid on the host's ground while that
// foot is in the air, and so never moves under it.
#pragma once

#include "control/agent/pedestrian.h"

// Whether the ground under the kinematic gait's feet is one that muscles can walk.
bool floors_would_hold(const Agent *agent);
// Lays both under the kinematic gait's feet.
void floors_lay(Agent *agent);
// In each control period. False if the ground has become too steep or too uneven.
bool floors_follow(Agent *agent);

static inline double floor_height(const Solid *floor, Vec3 point) {
    Vec3 normal = floor->frame.rotation.y;
    return point.y - vec_dot(vec_sub(point, floor->frame.origin), normal) / normal.y;
}
