// Chooses what to look at. Things draw attention by their salience and motion, and pall while watched.
#pragma once

#include "base/random.h"
#include "base/scope.h"
#include "base/vec.h"

typedef struct {
    bool present;
    Vec3 position, velocity;
    double salience;
    Quat turn;
} Thing;

typedef struct {
    int count;
    double *habituation, *whim; // a thing
    int chosen;                 // -1 for none
    double chosen_time;
    Random random;
} Attention;

Attention *attention_create(Scope *scope, int count, uint64_t seed);
// Returns whether the choice changed. The viewer is at `eye`, with its body facing +x.
bool attention_tick(Attention *attention, const Thing *things, Vec3 eye, double time, double period);
