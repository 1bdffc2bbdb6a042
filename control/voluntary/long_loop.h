// The long-latency reflex. Stretch reflexes that are strong enough to damp a swaying trunk or a swinging arm
// would shake the light bones between. This asks the feedforward for an acceleration against the errors of
// the trunk and the hands, and so meets each motion in proportion to its mass.
#pragma once

#include "body/skeleton/posture.h"
#include "control/voluntary/plan.h"

typedef struct {
    double stiffness, damping; // accelerations for a unit of error, and for a unit a second
    double *commands;          // a ring, with a row of dofs a tick
    double *senses;            // a postural coordinate and a dof: how much the dof counts in its error
    double *wanted;            // a dof
    int dofs, delay_ticks, cursor;
} LongLoop;

LongLoop *long_loop_create(Scope *scope, const Skeleton *skeleton, const Limbs *limbs, int delay_ticks);
void long_loop_reset(LongLoop *loop);
// Senses how the pose differs from the planned motion. The posture must be linearised near that.
void long_loop_sense(LongLoop *loop, Posture *posture, const Pose *pose, const Motion *planned);
// Adds what has arrived.
void long_loop_act(const LongLoop *loop, double *acceleration);
