// Brings a body that stands to where its hand can reach a point: it walks straight there if the point is far,
// and crouches if it is low.
#pragma once

#include "control/skills/skill.h"

typedef enum {
    APPROACH_IDLE,
    APPROACH_LOOKING,
    APPROACH_WALKING,
    APPROACH_CROUCHING,
    APPROACH_PHASES
} ApproachPhase;

typedef struct {
    ApproachPhase phase;
    int hand;
    int thing;  // or -1
    Vec3 point; // m in the world, without a thing
    int tries;  // at walking there
} Approach;

// It stays idle, or ends, if the body has no legs to stand on or has been told to walk.
void approach_start(Approach *approach, const Commands *commands, int hand, int thing, Vec3 point);
// Returns whether it has just ended, there or as near as it could get.
bool approach_tick(Approach *approach, const Senses *senses, const Commands *commands);
// Stops the body, if the approach was walking it.
void approach_stop(Approach *approach, const Commands *commands);
