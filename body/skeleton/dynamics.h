// Inverse dynamics, and the passive forces of joints.
#pragma once

#include "body/skeleton/skeleton.h"

// Everything that acts on a skeleton at one moment, but for gravity.
typedef struct {
    Spatial *wrenches; // [bone_count]
    double *torques;   // [dof_count]
    double *held;      // [effector_count]: the mass at its point, which loads_clear leaves alone
    // How fast each dof's torque falls as it moves and as it speeds up. Engines take these parts implicitly.
    double *stiffness, *damping;
    // The same for elements that span several dofs, where one dof's share is only an estimate.
    double *shared_damping;
    double *shared_springing; // stiffness times the timestep
} Loads;

Loads *loads_create(Scope *scope, const Skeleton *skeleton);
void loads_clear(Loads *loads, const Skeleton *skeleton);
// Adds joint springs and dampers, stops and bushings. `timestep` turns bushings' stiffness into damping.
void loads_add_passive(Loads *loads, const Pose *pose, double timestep);

typedef struct {
    Inertia *inertias; // [bone_count]; inverse_dynamics leaves each bone's own here
    Spatial *accelerations, *wrenches;
} Dynamics;

Dynamics *dynamics_create(Scope *scope, const Skeleton *skeleton);
// The torque on each dof that, beside the loads and gravity, gives the accelerations (NULL for none).
void inverse_dynamics(Dynamics *dynamics, const Pose *pose, const double *accelerations, Vec3 gravity,
                      const Loads *loads, double *torques);
