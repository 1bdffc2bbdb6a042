// Lengths, moment arms, inverse dynamics and static optimisation along a motion.
#pragma once

#include "base/progress.h"
#include "body/engine/model.h"
#include "tools/analysis/external_loads.h"
#include "tools/analysis/motion.h"

typedef struct {
    const Model *model;
    const char *title, *folder;
    RecordedMotion trajectory;
    const ExternalLoads *loads; // may be NULL
    double activation;          // of every muscle; negative to optimise
    bool passive;
    const Progress *progress;
    // The results: the largest reserve on a coordinate that has muscles.
    double largest_reserve, reserve_time;
    int reserve_dof;
    // The largest force on a sliding coordinate that has none, as on a free pelvis; N.
    double largest_support;
    int support_dof;
    double largest_closing; // rad or m: the most that a coordinate was moved to close the loops
    double seconds_solving; // of CPU time, without the writing
} Analysis;

// Writes the tables and the page.
void analyze(Scope *scope, Analysis *analysis);
