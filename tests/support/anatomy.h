// Measures of a body's anatomy. `q` has a value for each dof.
#pragma once

#include "body/muscle/statics.h"
#include "tests/support/support.h"

// The rest pose, changed by a text such as "elbow_flexion_r 90 trunk_bend -10": coordinates or synergies,
// with degrees.
double *pose_from(const Model *model, const char *text);
// Random within a share of each postural coordinate's range, and within the coupled stops. Only coordinates
// and synergies whose names contain one of the NULL-ended `parts` move.
double *natural_pose(const Model *model, Random *random, double share, const char *const *parts);

int dof_named(const Model *model, const char *name);
// Positive if the muscle raises the coordinate.
double moment_arm(const Model *model, const double *q, const char *muscle, const char *coordinate);
// With every muscle that turns the coordinate toward `sign` fully active.
double greatest_moment(const Model *model, const double *q, const char *coordinate, double sign);

// The worst of something, and whose it is.
typedef struct {
    double value;
    const char *name, *other;
} Worst;

// These three look at the muscles whose names contain one of the NULL-ended `parts`, or at all if it is NULL.
// Fibre lengths are over the optimal length.
Worst shortest_fibre(const Model *model, const double *q, const char *const *parts);
Worst longest_fibre(const Model *model, const double *q, const char *const *parts);
// How deep a path runs inside a bone's shapes, away from its two attachments. `other` is the bone.
Worst deepest_in_bone(const Model *model, const double *q, const char *const *parts);

// The least greatest moment, in either direction, among the coordinates whose names contain one of `parts`.
Worst weakest_side(const Model *model, const double *q, const char *const *parts);
// The largest torque that static optimisation lacks to hold the pose with `kilograms` at each hand, over a
// tolerance: 2% of the joint's strength, plus what bends its own spring by 0.01 rad. Under 1 is held.
Worst lack_to_hold(const Model *model, const double *q, double kilograms);
