// Told how far some work has come, from 0 to 1, on the caller's thread.
#pragma once

#include "base/scope.h"

typedef struct {
    // `done` counts this stage alone, and the time left follows from its pace.
    void (*report)(void *context, const char *stage, double done);
    // `done` counts all the stages, and `left` is in seconds.
    void (*forecast)(void *context, const char *stage, double done, double left);
    void *context;
} Progress;
