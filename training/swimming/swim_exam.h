// The figures of a way of swimming, from trials that its training did not see.
#pragma once

#include "training/swimming/swim_trials.h"

enum { EXAM_TARGETS = 200 };
#define TARGET_TIME 30.0 // s, for a fish of 0.3 m

typedef struct {
    double frequency; // Hz
    double speed;     // lengths a second
    double sweep;     // lengths, of the tail from side to side
    double strouhal;  // frequency · sweep / speed
} BeatFigures;

typedef struct {
    BeatFigures beats[BEATS];
    double turn_rates[2]; // rad/s, to the left and to the right, at the second beat
    double turn_radii[2]; // lengths
    int reached;          // targets
    double mean_time;     // s, to those
    double time_limit;    // s
    double score;         // lower is better
} SwimExam;

SwimExam swim_exam_take(Scope *scope, const SwimPool *pool, const SwimGait *gait);
// What is wrong with it, and the mend; or NULL if it reaches most of its targets.
const char *swim_exam_fault(const SwimExam *exam);
// Lines of plain text, with real fish beside them.
void swim_exam_print(FILE *out, const SwimExam *exam);
