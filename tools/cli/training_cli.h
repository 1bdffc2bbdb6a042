// What the commands around training share.
#pragma once

#include "tools/cli/cli.h"
#include "training/gait/gait_training.h"
#include "training/session/report.h"

#define THREADS_OPTION                                                                                       \
    { "threads", "N", "how many to use (default: all cores); the results do not depend on it" }

// The cores that this process may use, less those that its neighbours need.
int option_threads(const Arguments *arguments, int neighbours);
// The controller in `folder`, or the body's bundled one if that is NULL; NULL if there is none either.
Controller *find_controller(Scope *scope, const Model *model, const char *body, const char *folder);
// A executor that shows its way through `work` of one kind.
Executor executor_with_progress(const Arguments *arguments, const char *stage, WorkKind kind, double work);
void print_evaluation(Scope *scope, FILE *out, const Model *model, const Evaluation *evaluation,
                      const Survey *survey);

// With what --effector and --hold add, if they are given.
const Model *model_with_options(const Arguments *arguments, const Model *model);

// Ends the progress, and prints the notes. False on any rank but the first, which has no more to say.
bool training_ends(const Training *training);
// The first line about a skill's training. `deed` is such as "walk", and `round` counts those that are over.
void print_skill_ending(const char *body, Ending ending, const char *deed, int round, int rounds);
// Fails if the training was interrupted, or has left no nets.
void training_check_ending(const Training *training, Ending ending, bool has_nets);
// `config` may be NULL in these.
void train_walk(const Training *training, const char *config);
void train_rise(const Training *training, const char *config);
// `name` is that of a soft body.
void train_swim(const Training *training, const char *name, const char *config);
