// The long-latency reflex. Stretch reflexes that are strong enough to damp a swaying trunk or a swinging arm
// would shake the light bones between. This asks for the torque M (b² e / 4 + b ė), for the mass matrix M and
// the joints' predicted errors e, and so damps each motion critically, in proportion to its mass. In a fast
// move, where the feedforward is least exact, it also answers the acceleration that the muscles are predicted
// to miss.
#pragma once

#include "control/reflex/forward_model.h"
#include "control/reflex/reflex.h"

typedef struct {
    double period;                  // s
    double damping, braced_damping; // 1/s: b, at tone 0 and at full tone
    struct {
        double stiffness, damping;
    } * shares;     // [dof_count] of those gains; 1 unless the body stands
    Vec3 tilt;      // m/s², by which gravity differs from what the feedforward takes it to be
    Spatial *zeros; // [bone_count], the velocities of a still pose
    Dynamics *dynamics;
    Loads *loads;
    double *acceleration; // [dof_count]
    double *torque;       // [dof_count]
    float *shortfall; // [dof_count]: the part of that which the muscles cannot give, in units of activation
    // For share_torque:
    float *multipliers, *last_multipliers, *step_sizes; // [dof_count]
    Lanes *sums;                                        // [dof_count], zero between uses
    Lanes *bounds;                                      // [block_count][2], of the change in activation
} LongLoop;

// `held` has the mass that each effector is known to carry, and stays the caller's.
LongLoop *long_loop_create(Scope *scope, const Musculature *musculature, double *held, double period);
// Sets the reflex's `long_latency`, once it has the period's command. `planned` has each dof's acceleration.
void long_loop_act(LongLoop *loop, const Pose *setpoint, const double *planned, const ForwardModel *model,
                   Reflex *reflex);

// Shares the torque among the muscles, by the moment arms that they have.
DECLARE_KERNEL(share_torque, LongLoop *loop, const Muscles *muscles, Reflex *reflex);
