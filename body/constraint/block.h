// Three equations between two bones, of one body or two, in the form that Gauss-Seidel sweeps need.
// With M = Lᵀ P L, a block's rows are kept as G = J L⁻¹, which has terms only for the dofs that move its
// bones. Its speeds are then G y, for the half-solved change of speed y, and a force f adds h P⁻¹ Gᵀ f to y.
#pragma once

#include "body/skeleton/forward.h"

typedef struct {
    double *change;  // the dof's part of y
    double response; // h over its pivot
    Vec3 gain;       // its column of G
} BlockTerm;

typedef struct {
    BlockTerm *terms; // [term_count]
    int term_count;
    Vec3 start_speed; // along the three equations, before the step
    Mat3 mobility;    // the speeds that a unit of each force adds
    Vec3 force;
} Block;

// One of a block's two bones.
typedef struct {
    ForwardDynamics *forward; // NULL if forces do not move it
    const Pose *pose;
    int bone;
    const Spatial *wrenches; // [3]: on the bone, for a unit of each force
} BlockSide;

// `terms` needs room for the dofs that move each bone. `scratch` is the same size.
Block block_create(const BlockSide sides[2], Vec3 start_speed, double timestep, BlockTerm *terms,
                   Vec3 *scratch);

// At the step's end, with the forces as they stand.
static inline Vec3 block_speed(const Block *block) {
    Vec3 speed = block->start_speed;
    for (const BlockTerm *term = block->terms; term < block->terms + block->term_count; term++)
        speed = vec_step(speed, term->gain, *term->change);
    return speed;
}

static inline void block_set_force(Block *block, Vec3 force) {
    Vec3 more = vec_sub(force, block->force);
    for (const BlockTerm *term = block->terms; term < block->terms + block->term_count; term++)
        *term->change += term->response * vec_dot(term->gain, more);
    block->force = force;
}
