// Closed-loop trials: the same random moves under each of several tunings.
#pragma once

#include "training/rollout/rollout.h"
#include "training/trials/moves.h"

// Mean errors during and at the end of each move, and mean speed to and fro then.
typedef struct {
    double tracking, held, ringing;
} LimbErrors;

// The dof that is farthest from its plan, and by how many radians or metres.
typedef struct {
    int64_t dof;
    double amount;
} Stray;

// Of one effector in one move, in radians for a head and metres for a hand.
typedef struct {
    double tracking; // the root mean square from the plan, during the move
    double held;     // at the end; NAN if the body diverged
    Stray stray;     // at the end, among the joints that move it
} MoveErrors;

typedef struct {
    LimbErrors limbs[MOST_LIMBS];
    MoveErrors moves[]; // [moves][effector_count]
} EpisodeErrors;

typedef struct {
    Tuning tuning;
    double tone;
    double seconds; // for each move
    // Every so many episodes, or none for 0, have loads, and pushes and sensor noise at these multiples of
    // the usual.
    int rough_every;
    double pushes, noise;
    bool only_rough_corrected; // whether the other episodes go without the correction
} Protocol;

typedef struct {
    Scope *scope;
    Rollouts *rollouts;
    const Model *model;
    Drive drive;
    const Moves *moves;
    const Protocol *protocols;
    int episodes;
    size_t size;
    char *results;
} Trials;

Trials *trials_create(Scope *scope, const Executor *executor, const Model *model,
                      const Controller *controller, AgentSettings settings, const Moves *moves);
// Runs the first episodes under each protocol.
void trials_run(Trials *trials, const Protocol *protocols, int count, int episodes);
// How much work a second of a trial is, as the executor counts it.
static inline double trial_work(Drive drive) {
    return drive == DRIVE_INVERSE_DYNAMICS ? 3 : 1;
}

static inline const EpisodeErrors *trials_episode(const Trials *trials, int protocol, int episode) {
    return (const EpisodeErrors *)(trials->results +
                                   (size_t)(protocol * trials->episodes + episode) * trials->size);
}
static inline MoveErrors trials_move(const Trials *trials, int protocol, int move, int effector) {
    int effectors = trials->model->body->effector_names.count;
    return trials_episode(trials, protocol, move / EPISODE)->moves[move % EPISODE * effectors + effector];
}
