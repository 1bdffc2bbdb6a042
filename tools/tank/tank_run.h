// Plays a scenario of soft bodies in a world, a row of the tables at a time.
#pragma once

#include "control/world/swimmers.h"
#include "tools/tank/tank_scenario.h"

typedef enum { SWIM_REACHED, SWIM_MISSED, SWIM_OUT_OF_RANGE, SWIM_INTERRUPTED } SwimStatus;
extern const char *const SWIM_STATUS_NAMES[];

// One swimmer's order, and how it ended.
typedef struct {
    int swimmer;
    SwimOrder order;
    double until;          // s, when the next order or the run's end comes
    double measured_from;  // s; a course is measured from then
    Vec3 measured_at;      // m
    double speed, heading; // m/s and rad, as measured
    double error;          // m, the nearest that its mouth came to a target
    SwimStatus status;
} SwimGoal;

typedef struct {
    const TankScenario *scenario;
    Scope *scope;
    World *world;
    Swimmers *swimmers;
    const char **names; // [the swimmers' count]
    long row, last_row;
    int next_event;
    SwimGoal *goals;
    int goal_count;
    int *goal_of;         // [the swimmers' count]: the open one, or -1
    double seconds_spent; // by the wall clock, in the world's steps
} TankRun;

TankRun *tank_run_start(Scope *scope, const TankScenario *scenario);
// False if it was at its last row already.
bool tank_run_advance(TankRun *run);
int tank_run_count(const TankRun *run, Fate fate);
