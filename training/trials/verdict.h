// A controller's figures in plain words.
#pragma once

#include "training/sampling/survey.h"
#include "training/trials/evaluation.h"

// Whether every effector's corrected errors are within those that are tolerated.
bool controller_works(const Body *body, const Evaluation *evaluation);
// Whether one effector's control works, how accurate it is and where it is worst; and if it is poor, what is
// to blame.
const char *verdict_on(Scope *scope, const Model *model, const Evaluation *evaluation, const Survey *survey,
                       int effector);
