// Closed loops. A point constraint is one block of three equations, on position; a weld has a second, on
// orientation. A distance is one equation, and up to three in a row between the same bones share a block.
#pragma once

#include "body/skeleton/skeleton.h"

// One block at one pose, along the world's axes or the lines of its distances.
typedef struct {
    int bones[2];
    Spatial wrenches[2][3]; // on each bone, for a unit of each of the block's three forces
    Vec3 gap;               // m or rad, from the second bone's side to the first's
    Vec3 gap_rate;          // the same, a second
    Vec3 bias;              // the gap's acceleration if no dof accelerates
} LoopBlock;

// How many loops share the block that starts at this one.
int loops_in_block(const Body *body, const Loop *first);
LoopBlock loop_block(const Pose *pose, const Loop *loop, bool turns);
int loop_block_count(const Body *body);
// Between its two ends, in metres.
double loop_separation(const Pose *pose, const Loop *loop);
// The loop with the widest gap, of a body that has any.
const Loop *loop_widest(const Pose *pose);
// Sets the three rows of each block in turn. `jacobian` is [3 blocks][dof_count]; `gaps` may be NULL.
void loops_linearise(const Pose *pose, double *jacobian, double *gaps);

typedef struct {
    Pose *pose;             // in which only `bones` leave their places at rest
    int *bones, bone_count; // that move within a loop, each after its parent
    int *dofs, dof_count;   // that move within a loop
    int rows;
    double *jacobian; // [rows][dof_count], at `pose`
    double *gaps;     // [rows]
    double *freedom;  // [dof_count]: how readily each moves
    double *gram;     // [rows][rows]
} LoopSolver;

// NULL if the body has no loops.
LoopSolver *loop_solver_create(Scope *scope, const Skeleton *skeleton);
// Closes the loops by steps of least length in `q`. Returns the widest gap that is left, in m or rad. The
// dofs that are `pinned`, which may be NULL, move only if the others cannot do it.
double loops_close(LoopSolver *solver, double *q, const bool *pinned);
// Takes out of `vector`, which is [dof_count], the least that leaves it at right angles to every equation at
// the last closed pose. Speeds then keep the loops closed, and torques have no part that the loops could
// bear.
void loops_project(LoopSolver *solver, double *vector);

// The same for torques. It returns the forces along the equations, [rows], by which the loops give the part
// that was taken out.
const double *loops_bear(LoopSolver *solver, double *torques);

// A wider gap, in m or rad, means that the loop cannot close.
#define LOOP_CLOSED 1e-6
