// A thing that has mass is a body of one free bone, so it meets other bodies as they meet one another.
#pragma once

#include "body/engine/simulation.h"

enum { THING_BONE = 1 };

// A uniform solid of the collider's shape. Its timestep may be changed between steps.
Simulation *rigid_thing_create(Scope *scope, const Collider *shape, double mass, Vec3 gravity);
// `motion` is its spin and its centre's velocity.
void rigid_thing_place(Simulation *thing, Frame frame, Spatial motion);
