// The reflex layer: delayed feedback on each muscle's strain and strain rate, around the voluntary command.
// Strain is the path's length less its setpoint, over the optimal fibre length.
#pragma once

#include "base/delay_line.h"
#include "body/muscle/muscles.h"

#define DEFAULT_DELAY 0.02
#define LONGEST_DELAY 0.5
#define RESTING_TONE 0.2

typedef struct {
    double strain, rate; // excitation for a unit of strain, and for a unit a second
} ReflexGains;

// What the voluntary layer sends down. Arrays are [cord_count], padded to whole blocks.
typedef struct {
    float *relaxed;  // feedforward excitation at tone 0
    float *braced;   // the same at tone 1
    float *movement; // what the movement adds to either
    float *length;   // m, the setpoint at `time`
    float *speed;    // m/s, the same
    double time;     // s
} MotorCommand;

typedef struct {
    const Musculature *musculature;
    MotorCommand command;
    float *strain_gains[2], *rate_gains[2]; // [cord_count], at tone 0 and at tone 1
    // An active muscle damps itself, and so bears higher gains: they rise by this times its expected
    // activation.
    float scaling;
    double tone;
    float *expected;     // [cord_count]: the activation that the feedforward alone would have left
    DelayLine afferents; // a row a step, of Lanes [block_count][2]: strains, and their rates
} Reflex;

Reflex *reflex_create(Scope *scope, const Musculature *musculature, int delay_steps);
// Forgets what was sensed.
void reflex_reset(Reflex *reflex);
// Adds uniform noise within these bounds to what was last sensed. One seed gives the same noise.
void reflex_blur(Reflex *reflex, uint64_t seed, double strain, double rate);
// Senses the muscles and sets their excitations.
DECLARE_KERNEL(reflex_step, Reflex *reflex, Muscles *muscles, double time, float timestep);
