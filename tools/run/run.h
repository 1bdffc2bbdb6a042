// Plays a scenario, and keeps track of how each goal ends.
#pragma once

#include "tools/run/scenario.h"

typedef enum { GOAL_REACHED, GOAL_OUT_OF_RANGE, GOAL_MISSED, GOAL_INTERRUPTED, GOAL_PUSHED } GoalStatus;
extern const char *const GOAL_STATUS_NAMES[];

// Errors are in radians for a head and in metres for a hand.
typedef struct {
    Event event;
    bool open, in_range;
    double ended, move_ends;
    GoalStatus status;
    double error;      // when it ended; for a push, the largest deflection
    double gaze_error; // of the eyes, when it ended
    double tracking;   // sum of squared errors from the plan during the move
    int tracked_rows;
    Vec3 off_plan; // how far from its plan a push found the effector
} Outcome;

typedef struct {
    Scope *scope;
    const Scenario *scenario;
    Agent *agent;
    Attention *attention;
    Thing *things;
    Pose *planned; // where the plan has the body now
    Motion motion;
    int next_event, watched; // the thing that the gaze follows, or -1
    bool attending;
    long row, last_row;
    Outcome *outcomes;
    int outcome_count, first_open;
    double seconds_spent; // on physics and control, by the wall clock
} Run;

// Ready at its first row.
Run *run_start(Scope *scope, const Scenario *scenario);
// Goes on to the next row, 0.01 s later. False at the end, or if the body diverges before then.
bool run_advance(Run *run);
static inline double run_time(const Run *run) {
    return (double)run->row * CONTROL_PERIOD;
}

// Starts following an event, and ends the goal that it replaces.
void outcome_open(Run *run, const Event *event, bool in_range);
// Measures the open goals at this row.
void outcomes_update(Run *run);
void outcomes_close(Run *run);

double wall_clock(void);
