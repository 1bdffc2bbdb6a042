// The figures of a controller. The moves and samples follow from its workspace alone, so that any two
// controllers of one body can be compared.
#pragma once

#include "training/fitting/fit.h"
#include "training/trials/trials.h"

enum { TESTED_EPISODES = 6, MAPPED_EPISODES = 12, MAPPED_MOVES = MAPPED_EPISODES * EPISODE };

// The last is corrected too, and has loads, pushes and sensor noise.
typedef enum { TEST_UNCORRECTED, TEST_CORRECTED, TEST_DISTURBED, TESTS } Test;
extern const char *const TEST_NAMES[];

// Errors of an effector 3 s after random commands, in radians for a head and metres for a hand.
typedef struct {
    double mean, worst;
    double tracking; // the root mean square during the moves
    double diverged; // how many moves did
} LoopErrors;

// Plain numbers, which checkpoints hold as they are.
typedef struct {
    LoopErrors nets[TESTS];
    LoopErrors baseline[TESTS];  // with inverse dynamics in the nets' place; NAN if it was not run
    Vec3 places[MAPPED_MOVES];   // as in a survey
    double errors[MAPPED_MOVES]; // there, uncorrected
    Stray stray;                 // in the worst of the nets' corrected moves
} EffectorFigures;

typedef struct {
    double score; // the geometric mean of the nets' errors, in radians, plus the moves that diverged
    HeldOut held_out[MOST_LIMBS][NET_KINDS];
    EffectorFigures effectors[];
} Evaluation;

static inline size_t evaluation_size(const Model *model) {
    return sizeof(Evaluation) + sizeof(EffectorFigures) * (size_t)model->body->effector_names.count;
}

void evaluate_nets(const Executor *executor, const Model *model, const Controller *controller,
                   Evaluation *evaluation);
// Fills in all but `held_out`. A `brief` one runs the baseline only if the nets do poorly.
void evaluate_loop(const Executor *executor, const Model *model, const Controller *controller,
                   EngineKind engine, bool brief, Evaluation *evaluation);
// The work of that, as the executor counts it.
double evaluation_work(void);

// The mean and the worst corrected error of a controller that works: in radians for a head, else metres.
static inline double tolerated_error(const Effector *effector, bool worst) {
    return (effector->gazes ? 0.5 * DEGREE : 0.002) * (worst ? 5 : 1);
}
static inline bool is_poor(const Effector *effector, const LoopErrors *errors) {
    return errors->mean > tolerated_error(effector, false) ||
           errors->worst > tolerated_error(effector, true) || errors->diverged > 0;
}

// People read degrees and millimetres.
static inline double error_unit(const Effector *effector) {
    return effector->gazes ? DEGREE : 1e-3;
}
static inline const char *error_unit_name(const Effector *effector) {
    return effector->gazes ? "degrees" : "mm";
}
