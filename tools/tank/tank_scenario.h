// A scenario of soft bodies: the water, its things and food, the swimmers, and their orders.
#pragma once

#include "control/swimming/swimmer.h"
#include "tools/run/excitations.h"

// One entry of 'agents'.
typedef struct {
    const char *name; // NULL if the scenario has no 'agents'
    Place place;
    const SwimGait *gait;           // NULL in an open loop
    const Twitches *lesson;         // or NULL
    const Excitations *excitations; // or NULL
    Vec3 at, velocity;              // m and m/s
    double heading;                 // rad
} ShoalScript;

typedef struct {
    double time; // s
    int number;  // in the file
    int shoal;
    Place place;
    SwimOrder order; // a NAN speed or heading stays as it was
    int mass;        // that is pushed; -1 for an order, or mass_count for the whole body
    Vec3 force;      // N
    double duration; // s
} TankEvent;

typedef struct {
    const char *path, *name;
    double duration, timestep; // s; the second is 0 for each body's own
    uint64_t seed;
    bool record_bones;
    Habitat *habitat;
    Prop *props;
    Names thing_names, shoal_names;
    Shoal *shoals;        // [shoal_count]
    ShoalScript *scripts; // [shoal_count]
    int shoal_count, swimmer_count;
    TankEvent *events; // in order of time
    int event_count;
} TankScenario;

// Whether any of its bodies is soft.
bool is_tank_scenario(const Yml *root);
const TankScenario *tank_scenario_read(Scope *scope, const char *path, const Yml *root);
// After the rest has been read.
void tank_events_read(Scope *scope, TankScenario *scenario, const Yml *events);
