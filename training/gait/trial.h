// One episode of standing and walking, and what it costs.
#pragma once

#include "control/agent/character.h"
#include "control/locomotion/planner.h"
#include "training/gait/meter.h"

enum { MOST_ORDERS = 4, MOST_SHOVES = 4, MOST_DEMANDS = 400 };

typedef struct {
    double duration;                  // s
    double delay;                     // s
    double timestep;                  // s
    double slope;                     // rad
    double kerb;                      // m ahead, where a platform 2 cm high and 2 m long begins; 0 for none
    double steady_from, steady_until; // s, in which the first order's strides are measured
    struct {
        double time; // s
        GaitGoal goal;
    } orders[MOST_ORDERS];
    struct {
        double time;  // s
        Vec3 impulse; // N·s on the pelvis, in the axes that it faces
    } shoves[MOST_SHOVES];
    int order_count, shove_count;
    uint64_t seed;
    bool exact; // whether static optimisation takes the place of the nets
} GaitTrial;

typedef enum {
    COST_FALL,
    COST_SPEED,
    COST_ENERGY,
    COST_POSTURE,
    COST_FEET,
    COST_RESTLESS,
    COST_FORCES,
    COST_CADENCE,
    COST_ANGLES,
    COST_TIMING,
    GAIT_COSTS
} GaitCost;

typedef struct {
    double costs[GAIT_COSTS];
    double cost;           // their sum
    double fell_at;        // s, or infinite
    bool stands;           // at the end
    double standing_power; // W, of the muscles at the start
    GaitFigures steady;
} GaitOutcome;

// What a trial asked of each muscle group, now and then.
typedef struct {
    int count;
    Demand demands[MOST_DEMANDS][MUSCLE_GROUPS];
} DemandLog;

// `character` stands, and this controller takes the place of its own. `log` may be NULL.
GaitOutcome trial_play(Scope *scope, const Character *character, const GaitController *controller,
                       const GaitTrial *trial, DemandLog *log);
// Net of standing, in J for each kilogram and metre.
double cost_of_transport(const Biped *biped, const GaitFigures *figures, double standing_power);
