// Trains a body to fall well and to rise, in rounds, and keeps the best round's result.
#pragma once

#include "training/rising/round.h"

typedef struct {
    int rounds;
    double length;               // of a round, as a share of the usual
    const Condition *conditions; // [muscle_count]; NULL for a healthy body
} RiseRecipe;

RiseRecipe rise_recipe_for(Effort effort);
// From the file of --config. With no rounds, only the preconditions are learned. Returns its `conditions`,
// which the caller reads, or NULL.
const Yml *rise_recipe_read(Scope *scope, RiseRecipe *recipe, const char *path);

// At the end of a round.
typedef struct {
    int round, best_round; // the rounds that are over, and the one of them that was best; 0 at first
    double scores[MOST_ROUNDS];
    Learned latest, best;
} RiseProgress;

typedef struct {
    Ending ending;
    const RiseProgress *progress; // NULL if it was finished already
    bool stored;                  // whether the folder holds this training's best result
} RiseTrained;

// The body stands by the folder's nets and gait if it has them, and else as it would in a scenario with none.
// The result depends on those, the seed, the body and `recipe`, but not on the threads, the ranks or any
// stops.
RiseTrained train_rising(const Training *training, const RiseRecipe *recipe);
