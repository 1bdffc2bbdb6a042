// Writes a gait into a nets' folder.
#pragma once

#include "control/locomotion/gait_controller.h"
#include "training/session/store.h"

// `model` is the body as its file has it, and `lines` are YAML that says how the gait was trained.
void gait_store(Scope *scope, const char *folder, const Model *model, const GaitController *controller,
                const char *lines);
// As a YAML map under this key.
void gait_write_parameters(FILE *out, const char *key, const GaitParameter *parameters,
                           const GaitTuning *tuning);
