// Threads that stay ready for many short rounds of jobs.
#pragma once

#include "base/scope.h"

typedef struct Workers Workers;

// `threads` counts the caller's, and 0 means one for each core. They end with the scope.
Workers *workers_create(Scope *scope, int threads);
// Returns when job(context, index) has run for every index below `count`, in any order and on any thread.
void workers_run(Workers *workers, int count, void (*job)(void *context, int index), void *context);
