// What a run's summary and its page say of the swimmers' doings.
#pragma once

#include "tools/scene/story.h"
#include "tools/tank/tank_run.h"

typedef struct {
    double polarisation;    // summed over the rows: the length of the mean of its swimmers' directions
    long rows;              // in which two or more moved
    long spent[INTENTIONS]; // rows of each swimmer
    long changes;           // of intention
    double briefest;        // s, of the intentions that were neither fulfilled nor ended by fear
} ShoalWatch;

typedef struct {
    const TankRun *run;
    ShoalWatch *shoals;
    Swimmer *before;  // [the swimmers' count], at the last row
    double clearance; // m, the least from any mass to a wall or a thing
    cJSON *story;
    int span_count;
} TankWatch;

TankWatch *tank_watch_create(const TankRun *run);
void tank_watch_add_row(TankWatch *watch);
// It also ends the story.
cJSON *tank_watch_summary(TankWatch *watch);
// "swim at 0.5 m/s, heading 90", and how that went.
const char *swim_goal_text(const TankRun *run, const SwimGoal *goal);
const char *swim_goal_verdict(const TankRun *run, const SwimGoal *goal);

extern const char SOFT_APPROXIMATIONS[];
