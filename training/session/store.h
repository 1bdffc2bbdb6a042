// The folder of a controller: its nets and manifest.yaml.
#pragma once

#include "training/session/state.h"

// What the folder held when a training began.
typedef struct {
    bool finished, unfinished; // this very training's whole result, or an earlier one of its own
    double score; // of another training's controller for this body; infinite if there is none to compare
} Incumbent;

// Makes the folder and keeps other trainings out of it until the scope ends. Unless `replace`, it fails if
// the folder holds nets for another body.
Incumbent folder_claim(Scope *scope, const char *folder, const Model *model, const Recipe *recipe,
                       bool replace);

// A copy that is rounded as the folder would hold it, so that its figures are those that users will get.
Controller *controller_as_stored(Scope *scope, const Model *model, const Controller *controller);
// Writes the state's best controller. One with no round has not been tuned or tested.
void store_controller(const State *state, const char *folder);
