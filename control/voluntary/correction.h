// The slow loop. It integrates what error is left, and shifts the planned posture against it. The effectors
// that have goals come first; the joints get what freedom remains.
#pragma once

#include "base/delay_line.h"
#include "body/skeleton/posture.h"
#include "control/voluntary/plan.h"

typedef struct {
    double rate;            // the share of the remaining error that is removed each second
    double wait;            // s: if not 0, errors count only from this long after every move has ended
    DelayLine errors;       // a row a tick: the effectors', and then the dofs'
    double *shift;          // [dof_count], rad or m: what it adds to the plan
    double *change;         // [dof_count], scratch
    const float *shortfall; // the long-latency reflex's, or NULL
} Correction;

Correction *correction_create(Scope *scope, const Posture *posture, int delay_ticks);
void correction_reset(Correction *correction, const Posture *posture);
// Senses how `pose` differs from the plan at `time`. `aims` are where the plan ends for each effector. The
// posture must be linearised near the plan.
void correction_sense(Correction *correction, const Posture *posture, const Plan *plan, const Goal *aims,
                      const Pose *pose, double time);
// Takes up the errors that have arrived. The `sought` effectors come first.
void correction_advance(Correction *correction, Posture *posture, Effectors sought, double period);
