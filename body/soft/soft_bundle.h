// Eight soft bodies of one kind, which step together in single precision. No lane affects another.
#pragma once

#include "base/vec_lanes.h"
#include "body/soft/soft_body.h"

enum { MOST_BARRIERS = 3 };

// A plane that keeps a mass on the side of its normal: normal · place ≥ offset.
typedef struct {
    Vecs normal;
    Lanes offset;   // m
    IntLanes holds; // in the present step
} Barrier;

typedef struct {
    const SoftBody *body;
    bool in_water;       // or else in a vacuum, with no weight
    Vec3 origins[LANES]; // m, in the world; each follows its body's centre of mass
    Vecs *places;        // [mass_count], m from the origin
    Vecs *velocities;    // [mass_count], m/s
    Vecs *water_momenta; // [mass_count], N·s, of the added mass
    Lanes *activations;  // [muscle_count]

    // The owner sets these before a step.
    Lanes *excitations; // [muscle_count]
    Lanes *fin_angles;  // [fin_count], rad by which the leading edge is raised
    Vecs *pushes;       // [mass_count], N
    Barrier *barriers;  // [mass_count][MOST_BARRIERS]; those that are not used are zero
    int barrier_count;  // the most that any mass uses

    // After a step.
    Vecs velocity;    // m/s, of the centre of mass
    Vecs forward, up; // the body's mean axes, which are neither of unit length nor at right angles
    IntLanes diverged;
} SoftBundle;

// A 3 × 3 part of a matrix.
typedef struct {
    Vecs rows[3];
} MatrixBlock;

// Room for one thread's steps.
typedef struct {
    MatrixBlock *blocks; // [block_count]
    MatrixBlock *water;  // [mass_count]: the added mass
    MatrixBlock *own;    // [mass_count]: the diagonal, without the springs
    Vecs *impulses;      // [mass_count]
} SoftScratch;

// Every lane starts at rest at the origin.
SoftBundle *soft_bundle_create(Scope *scope, const SoftBody *body, bool in_water);
SoftScratch soft_scratch_create(Scope *scope, int mass_count, int block_count);
// Starts a lane again, straight and relaxed, with its centre of mass at the frame's origin. The water round
// it is still, so a body that starts moving loses some speed at once.
void soft_bundle_place(SoftBundle *bundle, int lane, Frame frame, Vec3 velocity);
void soft_bundle_step(SoftBundle *bundle, const SoftScratch *scratch, double timestep, int steps);
// At its centre of mass.
Frame soft_bundle_frame(const SoftBundle *bundle, int lane);

static inline Vec3 soft_bundle_mass(const SoftBundle *bundle, int lane, int mass) {
    return vec_add(bundle->origins[lane], vecs_get(&bundle->places[mass], lane));
}

DECLARE_KERNEL(soft_step, SoftBundle *bundle, const SoftScratch *scratch, float timestep);
