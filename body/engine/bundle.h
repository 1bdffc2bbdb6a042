// Steps up to eight simulations of one small, plain body at once, each in a vector lane and in single
// precision. A lane's result does not depend on the others. The method is the joint-space engine's, but that
// the muscles act through their moment arms, which are then never stale.
#pragma once

#include "base/vec_lanes.h"
#include "body/engine/simulation.h"

enum { BUNDLE_BONES = 16, BUNDLE_DOFS = 32, BUNDLE_ARMS = 1536 };

// A dof that a segment spans.
typedef struct {
    int dof, arm; // the second is its place in the musculature's arm_dof
    float sign;   // of the moment arm, for a pull toward the segment's end
} Crossing;

typedef struct {
    const Model *model;
    Vec3 origin;         // of the lanes' axes: near the body, so that single precision suffices
    int *first_crossing; // [segment_count + 1]
    Crossing *crossings;
} BundlePlan;

typedef struct {
    const BundlePlan *plan;
    Simulation *members[LANES];
    int count;
    Lanes speed[BUNDLE_DOFS];
    Frames frames[BUNDLE_BONES];
    Spatials motions[BUNDLE_DOFS], velocities[BUNDLE_BONES];
    Lanes arms[BUNDLE_ARMS]; // m, beside arm_dof
} Bundle;

// NULL unless the body is held, has only hinges about its own axes, and has straight muscles and no contact.
BundlePlan *bundle_plan(Scope *scope, const Model *model);

// The bundle has its plan and its members, which are marked `bundled`. Call this before the first step. It
// places their bones as the lanes have them, so that what follows depends only on their stored state.
void bundle_begin(Bundle *bundle);
// Steps the members whose bits are set. They must not have diverged.
void bundle_step(Bundle *bundle, unsigned due);

// Finds the frames, the motions and the velocities from the members' coordinates, and gives their bones
// those.
DECLARE_KERNEL(bundle_place, Bundle *bundle, unsigned due);
// The change of each dof's speed in a step, under the loads as they stand.
DECLARE_KERNEL(bundle_accelerate, const Bundle *bundle, Lanes *changes);
// Finds the moment arms, and gives the paths their lengths and speeds.
DECLARE_KERNEL(bundle_measure, Bundle *bundle, unsigned due);
// Adds the muscles' torques and damping to the loads.
DECLARE_KERNEL(bundle_pull, const Bundle *bundle, unsigned due);

// Spare lanes copy the first.
static inline const Simulation *bundle_lane(const Bundle *bundle, int lane) {
    return bundle->members[lane < bundle->count ? lane : 0];
}
