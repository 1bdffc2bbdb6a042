// Touches each solid sphere once: look, reach to near its surface, press gently until it is felt, and
// withdraw.
#pragma once

#include "control/skills/reach.h"

typedef enum {
    TOUCH_IDLE,
    TOUCH_LOOKING,
    TOUCH_REACHING,
    TOUCH_PRESSING,
    TOUCH_WITHDRAWING,
    TOUCH_PHASES
} TouchPhase;

// An attempt is chosen, and ends in one of the next four. After the first of those the hand withdraws, and is
// then done.
typedef enum {
    TOUCH_GOES_ON,
    TOUCH_CHOSEN,
    TOUCH_FELT,
    TOUCH_TOO_FAR,
    TOUCH_MISSED,
    TOUCH_GONE,
    TOUCH_DONE
} TouchStatus;

typedef struct {
    ThingSet tried;
    TouchPhase phase;
    double phase_ends; // s
    int presses;
    Vec3 offset; // m by which the hand was felt to fall short
    Reach reach; // of the hand, and for the thing, of the present attempt
} Touch;

// The body must have an effector that is not a head.
TouchStatus touch_tick(Touch *touch, const Senses *senses, const Commands *commands);
// Drops the present attempt, and lets the hand go back to rest.
void touch_stop(Touch *touch, const Senses *senses, const Commands *commands);
