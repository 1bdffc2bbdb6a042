// swim.yaml and swim.html.
#pragma once

#include "training/swimming/swim_exam.h"
#include "training/swimming/swim_learning.h"

// `lines` are those of its training.
void swim_store(Scope *holder, const char *folder, const SoftBody *body, const SwimGait *gait,
                const char *lines);
void swim_report_write(Scope *holder, const char *folder, const SwimLearner *learner, const SwimExam *exam);
