// Nets as FANN has them: its files, and its own trainers.
#pragma once

#include "training/fitting/fit.h"

// Weights keep six figures.
Bytes fann_text(Scope *scope, const Net *net);

// Also sets the fit's `memory`.
FannTrainer *fann_trainer_create(Scope *scope, Fit *fit, Trainer kind);
void fann_trainer_take_samples(Fit *fit);
void fann_trainer_epoch(Fit *fit, double rate);
