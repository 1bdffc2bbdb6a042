// What all skills share. A skill reads Senses, keeps a memory with no pointers, and writes Commands. It knows
// of no other skill's limbs: the supervisor grants those.
#pragma once

#include "control/locomotion/locomotion.h"
#include "control/sense/eyes.h"
#include "control/sense/senses.h"
#include "control/skills/head_map.h"

// The skills' constants, which training/rollout/parameters.c offers to an optimiser.
typedef struct {
    // A minimum-jerk move that is planned afresh all the time trails its end by about 0.6 of its duration. So
    // a head or a hand that keeps up with a thing aims ahead of it.
    double gaze_duration, gaze_lead;   // s
    double reach_duration, reach_lead; // s
    double glance_time;                // s by which the eyes lead a touching hand
    double hover_gap;                  // m from the surface, at which its fast move ends
    double press_depth;                // m inside the surface, so that a small error still lands
    double press_duration;             // s
} SkillTuning;

extern const SkillTuning SKILL_DEFAULTS;

// Where skills send their commands.
typedef struct {
    Voluntary *voluntary;      // NULL without muscles
    Eyes *eyes;                // also NULL without a head
    const HeadMap *whole_map;  // of the whole body; or NULL
    const HeadMap *muscle_map; // of the body that has the muscles; or NULL
    bool stands_still;         // whether that is the whole body, and its root has never moved
    const SkillTuning *tuning;
    Locomotion *legs; // NULL unless it stands on them
} Commands;
