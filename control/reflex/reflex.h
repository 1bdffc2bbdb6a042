// The reflex layer: feedback on each muscle's strain and strain rate, around the voluntary command, and the
// excitation that gives the activation which those ask for. Strain is the path's length less its setpoint,
// over the optimal fibre length.
#pragma once

#include "base/delay_line.h"
#include "body/muscle/muscles.h"

#define DEFAULT_DELAY 0.02
#define LONGEST_DELAY 0.5
#define RESTING_TONE 0.2

// The share of the way from the relaxed activations to the braced ones. A resting tone costs little.
static inline double tone_bracing(double tone) {
    return tone * tone * tone;
}

typedef struct {
    double strain, rate; // activation for a unit of strain, and for a unit a second
} ReflexGains;

// What the voluntary layer sends down. Arrays are [cord_count], padded to whole blocks.
typedef struct {
    float *relaxed;  // feedforward activation at tone 0
    float *braced;   // the same at tone 1
    float *movement; // what the movement adds to either
    float *length;   // m, the setpoint at `time`
    float *speed;    // m/s, the same
    double time;     // s
} MotorCommand;

// Arrays are [cord_count], padded to whole blocks.
typedef struct {
    const Musculature *musculature;
    MotorCommand command;
    float *strain_gains[2], *rate_gains[2]; // at tone 0 and at tone 1
    // An active muscle damps itself, and so bears higher gains: they rise by this times its feedforward.
    float scaling;
    float gain; // on all the feedback; 1 unless the body walks
    float lag;  // s, the time constant with which activation is to follow what is asked
    double tone;
    bool predicts;       // whether it is given predictions
    float *activation;   // the efference copy: what the excitations so far give a healthy muscle
    float *anticipated;  // what this period's prediction adds to the delayed feedback
    float *long_latency; // the activation that the long-latency reflex adds in this period
    float *noise;        // in the feedback; only training sets it
    DelayLine afferents; // a row a step, of Lanes [block_count][2]: strains, and their rates
} Reflex;

// Without prediction, a body needs more co-contraction to stay steady.
static inline double reflex_bracing(const Reflex *reflex) {
    return reflex->predicts ? tone_bracing(reflex->tone) : reflex->tone;
}

Reflex *reflex_create(Scope *scope, const Musculature *musculature, int delay_steps, bool predicts);
// Forgets what was sensed.
void reflex_reset(Reflex *reflex);
// From now on, each muscle's strain and its rate are misread by amounts that are drawn within these bounds.
void reflex_blur(Reflex *reflex, uint64_t seed, double strain, double rate);
// Senses the muscles and sets their excitations. `predicted` are the paths at the command's time if they have
// just been predicted, or else NULL. A timestep of 0 takes each activation to be what is asked already.
DECLARE_KERNEL(reflex_step, Reflex *reflex, Muscles *muscles, const Paths *predicted, double time,
               float timestep);

static inline Lanes blend_by_bracing(const float *relaxed, const float *braced, int block, float bracing) {
    return BLOCK(relaxed, block) + bracing * (BLOCK(braced, block) - BLOCK(relaxed, block));
}
static inline Lanes feedforward_of(const MotorCommand *command, int block, float bracing) {
    return lanes_clamp(blend_by_bracing(command->relaxed, command->braced, block, bracing) +
                           BLOCK(command->movement, block),
                       0, 1);
}
