// Inverse kinematics: the posture nearest to neutral that meets the effectors' goals.
// Each postural coordinate takes a share of a movement in proportion to its range, and less as it nears an
// end.
#pragma once

#include "body/skeleton/clearance.h"

typedef struct {
    bool set;
    Mat3 turn;  // for an effector that gazes: its turn from rest, in world axes
    Vec3 point; // for any other
} Goal;

enum { MOST_BINDING_LIMITS = 12 };

// Tasks have three rows an effector, in radians or metres.
typedef struct {
    const Limbs *limbs;
    Pose *pose;           // the posture so far, which each solve changes in part
    bool *pinned;         // [dof_count]: solves leave it, and any synergy of it, alone
    Clearance *clearance; // that solves keep for the hands' limbs; NULL for none
    int rows;
    double *jacobian;                              // rows by dofs
    double *compliance, *effort, *change, *shrink; // [postural_count]
    double *preferred;      // [postural_count]: the values that solves stay near, from neutral; 0 at first
    double *anchor;         // [postural_count]: the efforts that a solve stays near
    double *beyond;         // [dof_count]: the part of the pose that the efforts do not give
    double *gradient;       // [dof_count], scratch
    bool *active;           // [postural_count]
    int *bones, bone_count; // that a solve has to place
    double *reduced;        // a row of [postural_count] for each task, intrusion and constraint
    double *constraints,
        *gaps; // a row of [dof_count] for each loop's equation and passed limit, and by how much
    double *system, *multipliers, *best;
} Posture;

Posture *posture_create(Scope *scope, const Skeleton *skeleton, const Limbs *limbs);

// Scales each dof's part in a movement.
void posture_share(Posture *posture, const double *shares);

// How far an effector is from its goal: a rotation vector or an offset.
Vec3 goal_error(const Goal *goal, const Pose *pose, int effector);
// The goal that an effector meets in this pose.
Goal goal_at(const Pose *pose, int effector);

// Returns to rest, or to their preferred values, the coordinates that move any of `effectors` and none of
// `spared`.
void posture_relax(Posture *posture, Effectors effectors, Effectors spared);
// Meets the goals of the `sought` effectors, with the coordinates that move one of them and none of `spared`.
// The answer does not depend on where those coordinates were. A goal that cannot be met is approached.
void posture_solve(Posture *posture, const Goal *goals, Effectors sought, Effectors spared);
// Changes one hand's own joints by little, toward a goal that may be unset, and so that its limb keeps a
// margin. A `looseness` of 0.01 m²/rad leaves about a twentieth of an arm's miss. It needs the clearance.
void posture_adjust(Posture *posture, int hand, Goal goal, double looseness, double margin);
// Sets every postural coordinate to its value, drawn in to the coupled stops and the limits.
void posture_spread(Posture *posture, const double *values);

// Fills the Jacobian at `pose`.
void posture_linearise(Posture *posture, const Pose *pose);
// How far a small change of each dof moves an effector, after posture_linearise.
Vec3 posture_moves(const Posture *posture, int effector, const double *change);
// Adds to `change`, which has a value a dof, the least that makes it move each `sought` effector by its
// offset. It follows posture_linearise.
void posture_nudge(Posture *posture, const Vec3 *offsets, Effectors sought, double *change);
