// Chooses what to look at. Things draw attention by their salience and motion, and pall while watched.
#pragma once

#include "base/random.h"
#include "control/environment/environment.h"

typedef struct {
    int count; // of the things that it has met
    double habituation[THING_SLOTS];
    double whim[THING_SLOTS]; // a random factor of each one's interest
    int chosen;               // -1 for none
    double chosen_time;       // s
    Random random;
} Attention;

// Returns whether the choice changed. The viewer is at `eye`, with its body facing +x.
bool attention_tick(Attention *attention, const Thing *things, int count, Vec3 eye, double time,
                    double period);
