// All of a body's muscles and ligaments ("cords"), compiled into arrays for the vector pass.
#pragma once

#include "body/muscle/hill.h"
#include "body/muscle/path.h"

static inline Quad to_quad(Vec3 v) {
    return (Quad){(float)v.x, (float)v.y, (float)v.z, 0};
}

// A straight part of a path, between two bones.
typedef struct {
    Quad from_point, to_point;
    int from, to, cord;
} Segment;

// A segment that one wrap may push aside. Its ends are in their bones' frames, or in the wrap's if on its
// bone.
typedef struct {
    Obstacle obstacle;
    Vec3 ends[2];
    int bones[2], cord;
} Bend;

typedef struct {
    Lanes start, scale;
    const Quad *pieces[LANES];
} CurveLanes;

// The constants of eight cords. Lengths are in metres.
typedef struct {
    Lanes force, per_fibre_length, tendon_length, per_tendon_length, height_squared, least_span;
    Lanes taut_stiffness; // of the tendon, over the peak force
    Lanes per_fastest, slack_speed, fibre_damping;
    Lanes activation_time, deactivation_time, least_activation, most_activation;
    Lanes smoothing;    // of a De Groote muscle's activation; 0 in any other
    Lanes fixed_length; // of the parts of a path that lie within one bone
    IntLanes elastic;
    CurveLanes curves[CURVE_KINDS];
    bool any_elastic, any_rigid, any_smoothed;
    int first_dof, dof_count; // in block_dofs: every dof that one of these cords spans
} HillBlock;

typedef struct {
    const Skeleton *skeleton;
    int muscle_count, cord_count, block_count;
    bool any_elastic;
    Hill *hills; // [cord_count]
    int *arm_start,
        *arm_dof;  // cord c spans the dofs arm_dof[arm_start[c]] to before arm_dof[arm_start[c + 1]]
    int *arm_slot; // beside arm_dof: its place in block_dofs
    HillBlock *blocks;
    int *block_dofs, block_dof_count;
    Segment *segments; // padded to whole blocks
    int segment_count;
    Bend *bends; // wrap by wrap
    int bend_count;
    int *routed, routed_count;      // the cords whose paths are more than segments and bends
    int most_stretches, most_slips; // of all bends and routed cords together
} Musculature;

Musculature *musculature_compile(Scope *scope, const Skeleton *skeleton);
void hill_block_fill(HillBlock *block, int lane, const Hill *hill);

// One cord's length, with its moment arms written to its own part of `arms`, which is laid out as arm_dof.
// `scratch` has a zero for each dof, before and after.
double musculature_measure(const Musculature *musculature, const Pose *pose, int cord, double *scratch,
                           double *arms);
