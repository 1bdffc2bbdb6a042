// Standing, stepping and walking. In each control period the delayed senses give an estimate of the body, the
// planner gives tasks, inverse dynamics with contact gives torques, and nets give the muscles' activations.
// Nothing here acts on the body but through those muscles.
#pragma once

#include "control/locomotion/gait_controller.h"
#include "control/locomotion/planner.h"

#define SOLE_SINKING 0.003 // m into the floor, under a body's weight

typedef struct {
    double period; // s
    double delay;  // s
    double noise;  // times the usual
    bool uses_nets;
    Random random;
} LocomotionSettings;

// The tendon organs' reflex on one dof.
typedef struct {
    double shortfall; // N·m, smoothed
    double gains[2];  // on a positive torque and a negative one; above 1 where the muscles have proved weak
} TendonReflex;

typedef struct {
    const GaitController *controller;
    bool uses_nets;
    Sensors sensors;
    Estimate estimate;
    WholeBody *body;
    GaitGoal goal;
    GaitPlan plan;
    DelayLine history;     // a row a period, of what was planned
    TendonReflex *tendons; // [dof_count]
    Demand demands[MUSCLE_GROUPS];
    Recruiter *recruiters[MUSCLE_GROUPS]; // NULL for a group with no muscles
    float *activation;                    // [cord_count], padded: the efference copy
    float *excitation;                    // the same
    float *given; // the same: the activations that the caller wants of the muscles that no group now drives
    double *carried;           // [dof_count]: the accelerations that the caller plans above the pelvis
    TrunkBend bend;            // the same
    double *torques, *changes; // [dof_count], scratch
    float *wanted, *outputs, *scratch;
} Locomotion;

// `held` has the mass at each effector, and stays the caller's.
Locomotion *locomotion_create(Scope *scope, const GaitController *controller, LocomotionSettings settings,
                              double *held);
// Sets `q` to a standing pose on a floor, whose plane faces its y. The dofs above the pelvis are left alone.
void locomotion_stand_on(const Locomotion *locomotion, const Frame *floor, double *q);
// Starts from a body that stands so, or is in the middle of a step; and sets the excitations that go with
// that. Of `start` it takes the phase, the stance, the progress and the speeds.
void locomotion_start(Locomotion *locomotion, const Simulation *body, const Frame *floor, GaitPlan start);
// At the start of each control period: the first takes in the senses, and the second plans and commands.
void locomotion_sense(Locomotion *locomotion, const Simulation *body);
void locomotion_act(Locomotion *locomotion);
// Leaves the legs to the caller, in GAIT_FALLEN or GAIT_SEATED. The estimate is then of the pose as it was
// felt.
void locomotion_give_up(Locomotion *locomotion, GaitPhase phase);
// While the caller has the legs, this corrects its [dof_count] torques by the tendon reflex, once a period.
void locomotion_add_reflex(Locomotion *locomotion, double *torques);
// Takes them back, and stands up from any crouch, facing this way. A walk that was ordered goes on.
void locomotion_resume(Locomotion *locomotion, double facing);

// Sets the excitations that draw the efference copy toward `wanted`.
DECLARE_KERNEL(follow_activations, Locomotion *locomotion, float period);
