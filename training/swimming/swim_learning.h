// The stages of learning to swim, after Grzeszczuk and Terzopoulos (1995). Each tries many candidates for
// some generations.
#pragma once

#include "training/swimming/swim_trials.h"

typedef struct {
    Scope *scope;
    SwimPool pool;
    Random random;
    double length; // the factor of every stage's generations
    SwimGait gait;
    Twitches lessons[LESSONS];
    double *twitch_speeds; // [twitch_generations]: lengths a second, the mean of each generation
    int twitch_generations;
    double found_frequency; // Hz, the strongest in the last twitches
} SwimLearner;

// How many seconds of trials the four stages take in all, in eights, at this length.
double swim_learning_work(double length);
// From random signals, free at every knot, to those that carry it furthest. No wave or rhythm is given.
void learn_twitches(SwimLearner *learner);
// Takes the twitches' strongest frequency as a beat, refines that, and then makes slower ones.
void learn_beats(SwimLearner *learner);
void learn_turns(SwimLearner *learner);
// Tunes how it composes the beats, the turns and its fins to reach targets.
void learn_steering(SwimLearner *learner);
