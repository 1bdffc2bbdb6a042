// The slow loop. Between moves it integrates what error is left, and shifts the planned posture against it.
// The effectors come first; the postural coordinates get what freedom remains.
#pragma once

#include "base/delay_line.h"
#include "body/skeleton/posture.h"
#include "control/voluntary/plan.h"

typedef struct {
    double rate;      // the share of the remaining error that is removed each second
    Vec3 *offsets;    // [effector_count], rad for a head and m for a hand
    double *biases;   // [postural_count], rad or m
    DelayLine errors; // a row a tick: the effectors', and then the postural coordinates'
    double *shift;    // [dof_count], rad or m: what all that adds to the plan
} Correction;

Correction *correction_create(Scope *scope, const Posture *posture, int delay_ticks);
void correction_reset(Correction *correction, const Posture *posture);
// `aims` are where the plan ends for each effector. The posture must be linearised near the plan.
void correction_tick(Correction *correction, Posture *posture, const Plan *plan, const Goal *aims,
                     const Pose *pose, double time, double period);
