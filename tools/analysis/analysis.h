// Lengths, moment arms, inverse dynamics, static optimisation, joint loads and energy along a motion.
#pragma once

#include "base/progress.h"
#include "body/engine/model.h"
#include "tools/analysis/joint_loads.h"
#include "tools/capture/external_loads.h"
#include "tools/capture/motion.h"

typedef struct {
    const Model *model;
    const char *title, *folder;
    RecordedMotion trajectory;
    const ExternalLoads *loads; // may be NULL
    double activation;          // of every muscle; negative to optimise
    bool passive;
    ReactionAxes axes;
    const Progress *progress;
    // The results: the largest reserve on a coordinate that has muscles.
    double largest_reserve, reserve_time;
    int reserve_dof;
    // The largest force on a sliding coordinate that has none, as on a free pelvis; N.
    double largest_support;
    int support_dof;
    double largest_closing; // rad or m: the most that a coordinate was moved to close the loops
    double metabolic_power; // W, of all the muscles: the mean over the rows
    Residuals residuals;    // with no rows unless the root is free
    double seconds_solving; // of CPU time, without the writing
} Analysis;

// Writes the tables and the page.
void analyze(Scope *scope, Analysis *analysis);
