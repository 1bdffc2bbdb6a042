// The long-latency reflex. Stretch reflexes that are strong enough to damp a swaying trunk or a swinging arm
// would shake the light bones between. This asks the feedforward for an acceleration against the errors of
// the trunk and the hands, and so meets each motion in proportion to its mass.
#pragma once

#include "base/delay_line.h"
#include "body/skeleton/posture.h"
#include "control/voluntary/plan.h"

typedef struct {
    double stiffness;   // 1/s²: acceleration for a unit of error
    double damping;     // 1/s: acceleration for a unit of its rate
    DelayLine commands; // a row a tick, of accelerations [dofs]
    double *senses;     // [trunk's postural coordinates][dofs]: how much the dof counts in the error
    double *wanted;     // [dofs], scratch
    int dofs;
} LongLoop;

LongLoop *long_loop_create(Scope *scope, const Skeleton *skeleton, const Limbs *limbs, int delay_ticks);
void long_loop_reset(LongLoop *loop);
// Senses how the pose differs from the planned motion. The posture must be linearised near that.
void long_loop_sense(LongLoop *loop, Posture *posture, const Pose *pose, const Motion *planned);
// Adds what has arrived.
void long_loop_act(const LongLoop *loop, double *acceleration);
