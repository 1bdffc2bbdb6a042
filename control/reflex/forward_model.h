// The forward model. It starts a coarse simulation of the healthy body from what was sensed one delay ago,
// replays the activations that have been commanded since, and so predicts the end of the coming period. What
// the simulation cannot explain, such as contact, a push or weakness, is taken to go on as it was sensed.
#pragma once

#include "base/delay_line.h"
#include "body/engine/simulation.h"

typedef struct {
    Simulation *simulation; // a step is a control period; its pose and paths are the prediction
    DelayLine history;      // a row a period, of what was sensed and commanded at its start
    double *expected_speed; // [dof_count]: what the next row to arrive should show
    double *unexplained;    // [dof_count]: the change of speed in a period that the simulation misses
    bool *given; // [dof_count]: whether the dof is another controller's, and is taken to keep its speed
} ForwardModel;

// `held` has the mass that each effector is known to carry, and stays the caller's.
ForwardModel *forward_model_create(Scope *scope, const Model *model, double *held, double period,
                                   int delay_ticks);
// As if the body had long been as it is. `gravity` is less the root's acceleration, and `activation` is the
// efference copy. The body may have further dofs, after the model's.
void forward_model_start(ForwardModel *model, const Simulation *body, Vec3 gravity, const float *activation);
// Senses the body at the start of a period, and predicts from the row that has arrived.
void forward_model_tick(ForwardModel *model, const Simulation *body, Vec3 gravity, const float *activation);
