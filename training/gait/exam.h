// Tests a gait on trials that are the same for every training.
#pragma once

#include "training/gait/coach.h"

enum { EXAM_WALKS = 4, EXAM_TURNS = 6 };
extern const double EXAM_SPEEDS[EXAM_WALKS]; // m/s

typedef struct {
    double score;           // the mean cost of a turn of the course, and more for dear walks and for toppling
    int falls[TRIAL_KINDS]; // in EXAM_TURNS of them
    struct {
        bool fell;
        double cost_of_transport; // J/kg/m
        GaitFigures steady;
    } walks[EXAM_WALKS];
    Shoves withstood; // the impulses that topple it about half the time
    bool stands;      // for 10 s with no step
} Exam;

Exam exam_take(Coach *coach);
// Whether it stands, and walks at some speed within a tenth of what is asked.
bool exam_passed(const Exam *exam);
// A sentence that gives `withstood` for the body's own mass.
const char *exam_shoves_text(Scope *scope, const Exam *exam, const Biped *biped);
// Such as "1.30 m/s asked: 1.29 m/s, 110 steps a minute, 3.9 J/kg/m".
const char *exam_walk_text(Scope *scope, const Exam *exam, int walk);
