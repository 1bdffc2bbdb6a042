// What the two engines have in common: they advance a pose by one step under given loads.
#pragma once

#include "body/engine/contact.h"
#include "body/engine/model.h"

typedef struct {
    double timestep;
    Vec3 gravity;
    // The wrenches act as they are. Dof d also gets torques[d] - dampers[d] * (its change of speed).
    const Loads *loads;
    const double *dampers;
    Contact *contacts; // the engine fills in their forces
    int contact_count;
} Step;

typedef struct Engine {
    // Takes up a pose that was set from outside.
    void (*place)(struct Engine *engine, const Pose *pose);
    // Changes q and speed, and nothing else in the pose. Returns a dof that could not be stepped, or -1.
    int (*step)(struct Engine *engine, const Step *step, Pose *pose);
} Engine;

Engine *joint_space_create(Scope *scope, const Model *model);

// Why ODE cannot hold this body, or NULL if it can.
const char *ode_obstacle(Scope *scope, const Model *model);
Engine *ode_create(Scope *scope, const Model *model);
