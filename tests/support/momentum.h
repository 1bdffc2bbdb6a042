// Compares a body's momentum, found from its bones' places alone, with the forces of the ground and gravity.
#pragma once

#include "tests/support/support.h"

// Both are in weights, and are means over 0.1 s.
typedef struct {
    double unexplained; // the largest force that neither accounts for
    double hardest;     // the largest net force upward
} MomentumCheck;

// `step` takes the run's first actor on by one timestep.
MomentumCheck check_momentum(Run *run, double seconds, void (*step)(Run *run));
