// A pool of threads, which stay ready between rounds of jobs.
#pragma once

#include "base/scope.h"

typedef struct Workers Workers;

// `worker` is below the number of threads, and picks that thread's scratch space. A job may not fail, and its
// result must depend on its index alone.
typedef void (*Job)(void *context, int index, int worker);

// `threads` counts the caller's, and 0 means one for each core. They end with the scope.
Workers *workers_create(Scope *scope, int threads);
// Returns when the job has run for every index below `count`, in any order and on any thread.
void workers_run(Workers *workers, int count, Job job, void *context);
