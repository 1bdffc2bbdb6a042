// From the torques that a manoeuvre asks to the muscles' activations, by a net for each region of the body.
// The nets have learned static optimisation's answers for the whole body.
#pragma once

#include "control/recovery/body_map.h"
#include "control/voluntary/net.h"

// A muscle is in the first whose joints it crosses.
typedef enum { RIGHT_LEG, LEFT_LEG, RIGHT_ARM, LEFT_ARM, NECK_REGION, TRUNK_REGION, BODY_REGIONS } BodyRegion;
extern const char *const BODY_REGION_NAMES[];

// What the muscles are asked in one control period. Each array is [dof_count].
typedef struct {
    const double *q;
    const double *speeds;  // as they are planned
    const double *torques; // N·m
    double tone;           // the activation that muscles are drawn toward
} BodyDemand;

// It takes the tone; each angle's value, speed and torque; and each dof's torque.
typedef struct {
    Net *net; // NULL if it has no muscles
    int *muscles, muscle_count;
    // First are the angles that its muscles turn, and then those that other muscles couple to the region.
    int angles[KEY_ANGLES], angle_count, turned_count;
    int *dofs, dof_count; // its own that are not the whole of an angle
} RegionNet;

typedef struct {
    const BodyMap *map;
    double *scales; // [dof_count]: for a N·m, so that a stronger body has the same inputs
    RegionNet regions[BODY_REGIONS];
} RegionNets;

// With every net NULL.
RegionNets *region_nets_create(Scope *scope, const BodyMap *map);
// Sets a padded row of inputs for each region.
void region_nets_inputs(const RegionNets *nets, const BodyDemand *demand, float *const inputs[BODY_REGIONS]);

typedef struct {
    const RegionNets *nets;
    float *inputs[BODY_REGIONS], *outputs, *scratch;
} RegionRunner;

RegionRunner region_runner_create(Scope *scope, const RegionNets *nets);
// `activations` is [muscle_count].
void region_runner_run(const RegionRunner *runner, const BodyDemand *demand, float *activations);

static inline int region_input_count(const RegionNet *region) {
    return 1 + 3 * region->angle_count + region->dof_count;
}
