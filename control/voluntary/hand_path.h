// The way by which a hand goes to its goal. Joints that each took a minimum-jerk move would swing it along an
// arc, and perhaps through the body. So its own joints get detours, which make its path straight where that
// is clear, and else take it round.
#pragma once

#include "control/voluntary/voluntary.h"

typedef struct {
    bool clear;            // and within the limits; if not, the joints are left with no detour
    double farthest;       // the share of that way which is clear
    bool goes_round;       // or else it is about straight
    Extent extent;         // of the way that the hand and its joints go
    double least_duration; // s, in which no joint is too fast
} HandPath;

// The hand's own joints must have just been given moves with one start and duration.
HandPath hand_path_plan(Voluntary *voluntary, int hand);
// Whether what is left of that move still is.
bool hand_path_is_clear(Voluntary *voluntary, int hand, double time);
