// Where each dof is meant to be, and when. Each has its own minimum-jerk move, which may ride on a curve.
#pragma once

#include "base/function.h"
#include "body/skeleton/loops.h"

typedef struct {
    double *q, *speed, *acceleration;
} Motion;

// A recorded motion to follow.
typedef struct {
    const Function **curves; // [dof_count]: of the seconds since the start, or NULL if it is not tracked
    double duration;
} Track;

enum { VIA_POINTS = 11 };

typedef struct {
    double start, duration;
    Jet from;
    double to;
    const Function *curve; // added to the move, until `end`; or NULL
    double end;
    double detour[VIA_POINTS]; // a cubic B-spline's control points, evenly along the move's way, that are
                               // added to it
    bool has_detour;
} Trajectory;

typedef struct {
    int count;
    Trajectory *trajectories;
} Plan;

Motion motion_create(Scope *scope, int count);
// Makes the motion keep the loops closed. `loops` may be NULL.
void motion_close_loops(Motion *motion, LoopSolver *loops);
Plan *plan_create(Scope *scope, int count);
// Holds a posture from now on.
void plan_hold(Plan *plan, const double *q);
// These start at `time`, with no jump in position, speed or acceleration.
void plan_move(Plan *plan, int dof, double time, double to, double duration);
void plan_follow(Plan *plan, int dof, double time, const Function *curve, double duration, double blend_time);
// Goes on through a point of a trajectory that is planned elsewhere, for the next few periods.
void plan_pass(Plan *plan, int dof, double time, Jet through);
// A minimum-jerk move from where another trajectory is at `time`.
Trajectory trajectory_toward(const Trajectory *trajectory, double time, double to, double duration);
// When a minimum-jerk move from rest has done this share of its way.
double trajectory_time_at(const Trajectory *trajectory, double share);
Jet trajectory_at(const Trajectory *trajectory, double time);
void plan_at(const Plan *plan, double time, Motion *motion);

// How large a move is: the greatest turn of a head, travel of a hand, angle of a limb's joint, and load.
typedef struct {
    double turn, distance, angle, mass;
} Extent;

void extent_add(Extent *extent, bool gazes, double travel, double mass);
// How long people take over it. A turn of 30 degrees takes 0.4 s, and a reach of half a metre 0.8 s.
double natural_duration(Extent extent);
