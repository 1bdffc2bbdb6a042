// What a training is to do: an effort's rounds, and the choices that a user's file takes out of its hands.
#pragma once

#include "control/voluntary/controller.h"

enum { RECIPE_FORMAT = 1, MOST_ROUNDS = 200, MOST_HIDDEN = 4 };

typedef enum { EFFORT_QUICK, EFFORT_STANDARD, EFFORT_OVERNIGHT } Effort;
extern const char *const EFFORT_NAMES[];

// All but the first are FANN's own.
typedef enum { TRAINER_SOAP, TRAINER_RPROP, TRAINER_QUICKPROP, TRAINER_BATCH, TRAINER_INCREMENTAL } Trainer;
extern const char *const TRAINER_NAMES[];

// Zero, NULL and NAN leave a choice to the training.
typedef struct {
    Effort effort;
    uint64_t seed;
    uint64_t overrides; // a digest of the user's file, and of the nets that it starts from
    int rounds, passes, steps, batch, trials;
    int samples; // in each pass
    Trainer trainer;
    double learning_rate;
    int hidden[NET_KINDS][MOST_HIDDEN + 1]; // each list ends in 0
    int inputs;                             // the most components of a limb's own posture
    double heaviest_load, focus, pushes, noise;
    Tuning gains;       // those of the first region stand for all
    double *low, *high; // [dof_count]
    Vec3 head;          // yaw, pitch and roll each way
    Names regions;
    int *region_of; // [muscle_count]: its place in `regions`, or -1
    Place regions_place;
    const Controller *start; // of another subject, to go on from
} Recipe;

// A search finds gains from nothing, by smooth trials. Refining starts from the last ones, and has rough
// trials too.
typedef enum { GAINS_KEPT, GAINS_SEARCHED, GAINS_REFINED } GainWork;

// A round draws fresh samples for each of its passes, fits the nets further, tunes the loop and tests it.
typedef struct {
    int passes;
    int steps; // in each pass
    int batch; // samples in a step
    GainWork gains;
    int trials;           // episodes for each tuning that is tried
    double learning_rate; // at its peak
    // Of an error that moves the effector, against one typical muscle's of that effect. They grow to these
    // from a share of them.
    double task_weights[NET_KINDS], first_task_share;
    int widths[NET_KINDS];
} Round;

Recipe recipe_for(Effort effort, uint64_t seed);
void recipe_read(Scope *scope, Recipe *recipe, const Model *model, const char *path);
// Makes it go on from the nets in the folder, in about a quarter of the effort's time. It follows
// recipe_read.
void recipe_start_from(Scope *scope, Recipe *recipe, const Model *model, const char *folder);
// Equal for trainings that end with the same nets.
uint64_t recipe_digest(const Recipe *recipe, uint64_t body_hash);

// Every effort climbs the same ladder of rounds, and stops at its own height.
int recipe_rounds(const Recipe *recipe, const Model *model);
Round recipe_round(const Recipe *recipe, const Model *model, int index);
// Fills the sizes of a net's layers, and returns how many layers of weights there are.
int recipe_net(const Recipe *recipe, const Round *round, const Region *region, NetKind kind, int *sizes);
// Whether the last `patience` scores, of which lower is better, gained too little on those before them.
bool scores_have_settled(const double *scores, int count, int patience);
// Puts the user's gains in place of the tuning's.
Tuning recipe_fix(const Recipe *recipe, Tuning tuning);
