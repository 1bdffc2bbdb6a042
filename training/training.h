// Trains a body's controller: sample its inverse model, fit nets to the samples, then tune the loop.
#pragma once

#include "control/agent/agent.h"
#include "training/parallel.h"

typedef enum { EFFORT_QUICK, EFFORT_STANDARD, EFFORT_OVERNIGHT } Effort;
extern const char *const EFFORT_NAMES[];

// How much work an effort stands for.
typedef struct {
    int samples, steps;
    int width, movement_width; // of both hidden layers
    int trials;                // moves in each closed-loop test
} Budget;

Budget budget_for(Effort effort);

// Root-mean-square errors on samples that the fit never saw.
typedef struct {
    double activation;
    double task; // of the torque along the effectors' motions, over that of one typical muscle at full force
} HeldOut;

// Errors of the effectors in closed-loop moves, in radians for a head and metres for a hand.
typedef struct {
    double mean, worst;
    int diverged;
} LoopErrors;

typedef struct {
    Scope *scope;
    const Model *model;
    Effort effort;
    Budget budget;
    uint64_t seed;
    int threads;
    const Progress *progress;
    const char *folder;
    bool replace; // nets for another body that the folder may hold

    Controller *controller;
    int region_limbs[MOST_LIMBS];
    HeldOut *held_out;   // a region and a kind of net
    LoopErrors *loop[2]; // an effector: without the correction, and with it
    int sample_count;    // that could be held
} Training;

// Fills in the results, and writes them to the folder. The nets depend on the seed but not on the threads.
void train(Training *training);

void tune_loop(Training *training);
void evaluate_loop(Training *training);
void store_controller(const Training *training);
// Fails if the folder holds nets for another body.
void check_folder(const Training *training);
