// The loads that joints bear, and what a free root would need beyond the measured loads.
#pragma once

#include "body/muscle/statics.h"

typedef enum { AXES_BONE, AXES_PARENT, AXES_GROUND } ReactionAxes;

// Sizes of the residual force and moment so far, beside the limits of Hicks et al. (2015).
typedef struct {
    double peak_force, peak_moment;       // N and N·m
    double force_squares, moment_squares; // summed over the rows
    double peak_load;                     // N, of the net external force
    double heights;                       // m: the centre of mass above the loads' level, summed
    int rows;
    double last_force; // N
} Residuals;

static inline double residual_force_limit(const Residuals *residuals) {
    return 0.05 * residuals->peak_load;
}
static inline double residual_moment_limit(const Residuals *residuals) {
    return 0.01 * residuals->heights / residuals->rows * residuals->peak_load;
}
static inline bool residuals_pass(const Residuals *residuals) {
    return residuals->peak_force <= residual_force_limit(residuals) &&
           residuals->peak_moment <= residual_moment_limit(residuals);
}

typedef struct {
    const Statics *statics;
    LoopSolver *loops; // NULL without loops
    int *bones, count; // whose joints move, but for a free root
    int root;          // the first bone that slides on the ground with no muscle to move it; or GROUND
    Spatial *borne;    // [bone_count]: what each bone's parent exerts on it, about the world's origin
    double *torques;   // [dof_count]
    Trace *trace;
    Residuals residuals;
} JointLoads;

// The statics' weights must be set.
JointLoads *joint_loads_create(Scope *scope, const Statics *statics, LoopSolver *loops);
// After the statics have been solved or evaluated. As in OpenSim, a joint bears all but the pull of muscles,
// ligaments, bushings and loops: its own springs and any reserve count as part of it.
void joint_loads_find(JointLoads *loads);
// The force and then the moment on one of `bones`, about its joint's centre.
void joint_reaction(const JointLoads *loads, int bone, ReactionAxes axes, double values[6]);
// The same on the root, in the ground's axes. It also adds them to `residuals`.
void joint_loads_residual(JointLoads *loads, double values[6]);
