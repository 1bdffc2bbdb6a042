// Writes a repertoire into a folder of nets.
#pragma once

#include "control/recovery/repertoire.h"
#include "training/rising/classifier.h"
#include "training/session/store.h"

// `lines` are more of the file's own keys. `accuracies` is [SKILLS].
void rise_store(Scope *scope, const char *folder, const Model *model, const Repertoire *repertoire,
                const Accuracy *accuracies, const char *lines);
