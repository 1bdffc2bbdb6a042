// A thing that has mass is a body of one free bone, so it meets other bodies as they meet one another.
#pragma once

#include "body/engine/simulation.h"

enum { THING_BONE = 1 };

// A uniform solid of the collider's shape. It starts in `frame`, with `motion` as its spin and its centre's
// velocity.
Simulation *rigid_thing_create(Scope *scope, const Collider *shape, double mass, Frame frame, Spatial motion,
                               Vec3 gravity, double timestep);
