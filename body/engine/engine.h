// What the two engines have in common: they advance a pose by one step under given loads.
#pragma once

#include "body/engine/model.h"
#include "body/skeleton/forward.h"

typedef struct {
    double timestep;
    Vec3 gravity;
    // The wrenches act as they are, and include contact and loops. Dof d also gets torques[d], less
    // dampers[d] times its change of speed.
    const Loads *loads;
    const double *dampers;    // [dof_count]
    ForwardDynamics *forward; // half solved under the same loads, if the engine asks for that
} Step;

typedef struct Engine {
    // Takes up a pose that was set from outside.
    void (*place)(struct Engine *engine, const Pose *pose);
    // Changes q and speed, and nothing else in the pose. Returns a dof that could not be stepped, or -1.
    int (*step)(struct Engine *engine, const Step *step, Pose *pose);
    // Takes up what the simulation has done to a floating base since the step: its place in the pose, and a
    // motion that was added to all that it carries.
    void (*follow_base)(struct Engine *engine, const Pose *pose, int base, Spatial added);
    bool needs_forward;
} Engine;

Engine *joint_space_create(Scope *scope);

// Why ODE cannot hold this body, or NULL if it can.
const char *ode_obstacle(Scope *scope, const Model *model);
Engine *ode_create(Scope *scope, const Model *model);
