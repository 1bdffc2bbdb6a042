// A body compiled for simulation. It never changes, so any number of simulations and threads may share it.
#pragma once

#include "body/muscle/musculature.h"
#include "body/skeleton/limbs.h"
#include "body/skeleton/mass.h"

typedef struct {
    const Body *body;
    const Skeleton *skeleton;
    const Limbs *limbs;
    const MassLayout *mass;
    const Musculature *musculature;
    uint64_t hash; // by which stored nets, checkpoints, worlds, surfaces and runs name it
} Model;

// Checks the body and sets the tendon lengths that it leaves open. The body must not change afterwards.
Model *model_compile(Scope *scope, Body *body);
// Fails unless every free coordinate moves some mass, as a simulation needs.
void model_require_mass(Scope *scope, const Model *model);

// Whether a stored file that gives this hash was made for the body, by this release or an earlier one.
static inline bool model_has_hash(const Model *model, uint64_t hash) {
    return hash == model->hash || (hash && hash == model->body->former.hash);
}
