// Solves (M + diag) x = b for the joint-space mass matrix M, by one of two methods.
// Where every dof stays within one joint, the articulated-body algorithm does it in linear time.
// Couplers between joints need the matrix itself, which is factored along the tree of dofs (Featherstone
// 2005).
#pragma once

#include "base/lanes.h"
#include "body/skeleton/dynamics.h"

// One term of the matrix: a mobility's momentum on the summed motions of one dof above it.
typedef struct {
    int above, entry;
} MassTerm;

typedef struct {
    const Skeleton *skeleton;
    bool articulated;
    const double *carried; // a dof: the inertia of all that it moves, at rest
    int *order;            // dofs, each after its parent
    int *parent;           // a dof; -1 at a root
    int *depth;            // a dof: how many ancestors it has
    int *row; // a dof: where its row starts. The row has an entry for each ancestor, root first, then itself.
    int size;
    int *same_above; // a mobility: the nearest above it with the same dof, or -1
    int *term_start; // a mobility
    MassTerm *terms;
} MassLayout;

// A spatial vector, padded for the vector unit.
typedef struct {
    Quartet angular, linear;
} Wide;

typedef struct {
    Wide inertia[6], bias, acceleration;
} ArticulatedBone;

typedef struct {
    Wide motion, momentum; // the momentum is over the pivot
} ArticulatedDof;

typedef struct {
    const MassLayout *layout;
    ArticulatedBone *bones;
    ArticulatedDof *dofs;
    double *matrix;
    Spatial *sums; // a mobility
    int singular;  // the dof at which the last solve failed, or -1
} MassSolver;

MassLayout *mass_layout(Scope *scope, const Skeleton *skeleton);
// The first dof that moves no mass at rest, or -1. A body with one can be analysed, but not simulated.
int mass_idle_dof(const MassLayout *layout);
MassSolver *mass_solver_create(Scope *scope, const MassLayout *layout);
// Solves in place. `inertias` are the bones' own, from inverse_dynamics; they may be overwritten.
void mass_solve(MassSolver *solver, const Pose *pose, Inertia *inertias, const double *diagonal,
                double *vector);

DECLARE_KERNEL(solve_articulated, MassSolver *solver, const Pose *pose, Inertia *inertias,
               const double *diagonal, double *vector);
DECLARE_KERNEL(solve_factored, MassSolver *solver, const Pose *pose, Inertia *inertias,
               const double *diagonal, double *vector);
