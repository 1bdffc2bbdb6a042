// Watches a run's joints for what no goal's final error shows: swinging, and travel far past a stop.
#pragma once

#include "body/skeleton/skeleton.h"

enum { SWING_ROWS = 50 }; // half a second

// A dof's farthest travel outside its limits.
typedef struct {
    double low, high; // its stops, or else its range; rad or m
    double distance;  // rad or m
    double time;      // s
} Overtravel;

typedef struct {
    const Skeleton *skeleton;
    Overtravel *overtravel; // [dof_count]
    double *off_plan;       // [SWING_ROWS][dof_count] a ring of each dof's distance from its plan; rad or m
    long rows;              // so far
} JointWatch;

JointWatch *joint_watch_create(Scope *scope, const Skeleton *skeleton);
void joint_watch_add_row(JointWatch *watch, double time, const double *q, const double *planned);
// How far a dof has moved about its plan, from peak to peak, in the last `rows` rows; SWING_ROWS at the most.
double joint_swing(const JointWatch *watch, int dof, long rows);
// Whether it has been further past a limit than tissue could give.
bool joint_overtravelled(const JointWatch *watch, int dof);
