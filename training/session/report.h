// report.html: a controller's figures, and the course of its training.
#pragma once

#include "training/sampling/survey.h"
#include "training/session/state.h"

typedef struct {
    const Model *model;
    const Controller *controller;
    const Evaluation *evaluation;
    const Survey *survey;
    const State *state; // NULL for nets that are only being evaluated
} Report;

void report_write(Scope *scope, const char *folder, const Report *report);
// How the last round ended, in a line.
const char *milestone_text(Scope *scope, const State *state);
// One sentence, in plain text.
void report_early_stop(FILE *out, int round, int rounds, int idle);
// The head and heading of such a page. The body's name must be escaped already.
void report_begin(FILE *out, const char *body, const char *subject);
