// Trains a body to stand and walk, in rounds: fit the nets to what the gait asks of the muscles, tune the
// gait with those nets, and keep the result if it is the best so far.
#pragma once

#include "training/gait/exam.h"
#include "training/session/training.h"

typedef struct {
    int rounds;
    int generations, population; // in each round
    FitPlan first_fit, later_fit;
    int patience; // it stops after so many rounds that do not pay; 0 for never
} GaitRecipe;

GaitRecipe gait_recipe_for(Effort effort, const Model *model);
// From the file of --config. With no rounds, the nets are fitted and the constants stay as they start.
void gait_recipe_read(Scope *scope, GaitRecipe *recipe, const char *path);

typedef struct {
    const Model *model; // as its file has it
    bool on_stand_in;
    GaitController best;
    Exam exam;                           // of the best
    double torque_errors[MUSCLE_GROUPS]; // N·m RMS, of its nets
    double *scores;                      // [round + 1]: the first is before any tuning
    int round, rounds, best_round;       // the last is -1 until there are nets
    int idle_rounds;                     // if it stopped early, how many had not paid
} GaitProgress;

static inline bool gait_is_finished(const GaitProgress *progress) {
    return progress->round == progress->rounds || progress->idle_rounds;
}

typedef struct {
    Ending ending;
    const GaitProgress *progress; // NULL if it was finished already
    bool stored;                  // whether the folder holds this training's best gait
} GaitTrained;

// Of the training's recipe it takes the effort's name and the seed. The result depends on those, the body and
// `recipe`, but not on the threads, the ranks or any stops.
GaitTrained train_gait(const Training *training, const GaitRecipe *recipe);
