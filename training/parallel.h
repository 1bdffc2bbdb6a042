// Runs independent jobs on several threads. A job's result must depend on its index alone.
#pragma once

#include "base/scope.h"

// Told how far a stage of training has come, from 0 to 1. It is called on the caller's thread.
typedef struct {
    void (*report)(void *context, const char *stage, double done);
    void *context;
} Progress;

// `worker` is below the thread count, and picks that thread's scratch space. Jobs may not fail.
typedef void (*Job)(void *context, int index, int worker);

// `stage` names the work for `progress`, which may be NULL. `done`, if not NULL, measures it more finely than
// the count of finished jobs does.
void parallel_for(Scope *scope, int threads, int count, Job job, void *context, const Progress *progress,
                  const char *stage, double (*done)(void *context));
