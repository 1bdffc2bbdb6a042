// Reads the goals that are given in coordinates or in tables: key poses, and motions to track.
#pragma once

#include "base/yml.h"
#include "tools/run/rhythm.h"
#include "tools/run/scenario.h"

// What a script's poses and tracks, which are read in order of time, leave to the next.
typedef struct {
    double *synergies; // [synergy count], rad: the last value of each
    Rhythm rhythms[2];
    Pose *pose; // scratch
} KeyMemory;

KeyMemory key_memory_create(Scope *scope, const Skeleton *skeleton);
// These fill an event's keys, or its effector and that one's track.
void pose_read(const Yml *node, KeyMemory *memory, Event *event);
void track_read(const Scenario *scenario, const Yml *node, KeyMemory *memory, Event *event);

// Sets `clamped` if the value lies outside by more than rounding.
double keep_within(double value, double low, double high, bool *clamped);
void note_clamped(Scope *scope, const Skeleton *skeleton, const Event *event);
