// Solves (M + diag) x = b for the joint-space mass matrix M, by factoring it as Lᵀ P L along the tree of
// dofs. Where every dof stays within one joint, the articulated-body algorithm does that in linear time.
// Couplers between joints need the matrix itself (Featherstone 2005).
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
    const double *carried; // [dof_count]: the inertia of all that the dof moves, at rest
    int *order;            // [dof_count], each dof after its parent
    int *parent;           // [dof_count]; -1 at a root
    int *depth;            // [dof_count]: how many ancestors each dof has
    int *row;      // [dof_count]: where each row starts. It has the dof's ancestors, root first, then itself.
    int size;      // of all the rows
    int *last_dof; // [mobility_count]: the deepest dof that moves the mobility's bone so far
    int *same_above; // [mobility_count]: the nearest mobility above with the same dof, or -1
    int *term_start; // [mobility_count + 1]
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
    double *inverse_pivots; // [dof_count]: P⁻¹
    Spatial *sums;          // [mobility_count]
    int singular;           // the dof at which the last solve failed, or -1
} MassSolver;

MassLayout *mass_layout(Scope *scope, const Skeleton *skeleton);
// The first dof that moves no mass at rest, or -1. A body with one can be analysed, but not simulated.
int mass_idle_dof(const MassLayout *layout);
MassSolver *mass_solver_create(Scope *scope, const MassLayout *layout);
// Factors the matrix, and turns b into P⁻¹ L⁻ᵀ b in place. `inertias` are the bones' own, from
// inverse_dynamics; they may be overwritten.
void mass_reduce(MassSolver *solver, const Pose *pose, Inertia *inertias, const double *diagonal,
                 double *vector);
// Turns that into x, in place.
void mass_expand(MassSolver *solver, const Pose *pose, double *vector);
// L⁻ᵀ Jᵀ for three wrenches on a bone that moves, after mass_reduce. `gains` gets one for each dof from the
// root to mass_last_dof, by depth.
void mass_reduce_wrenches(const MassSolver *solver, const Pose *pose, int bone, const Spatial wrenches[3],
                          Vec3 *gains);

// The dof that has all others that move the bone as its ancestors; -1 if the bone never moves.
static inline int mass_last_dof(const MassLayout *layout, int bone) {
    int mobility = layout->skeleton->links[bone].last_mobility;
    return mobility < 0 ? -1 : layout->last_dof[mobility];
}

DECLARE_KERNEL(reduce_articulated, MassSolver *solver, const Pose *pose, Inertia *inertias,
               const double *diagonal, double *vector);
DECLARE_KERNEL(expand_articulated, MassSolver *solver, const Pose *pose, double *vector);
DECLARE_KERNEL(reduce_wrenches_articulated, const MassSolver *solver, int last_dof, const Spatial wrenches[3],
               Vec3 *gains);
DECLARE_KERNEL(reduce_factored, MassSolver *solver, const Pose *pose, Inertia *inertias,
               const double *diagonal, double *vector);
