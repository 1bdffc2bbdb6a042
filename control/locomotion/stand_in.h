// The body on which a gait is trained, and on which a crowd's pedestrians walk.
#pragma once

#include "control/locomotion/biped.h"

typedef struct {
    const Biped *biped;
    int *bone_of;   // [the whole's bones]: the one that stands for it
    Frame *in_bone; // [the same]: its frame in that one's
} StandIn;

// The same pelvis and legs. All that is above them becomes one mass on a springy waist, which is some ten
// times as quick to simulate. If nothing there can move, it has only `biped`, which is the whole.
StandIn stand_in_for(Scope *scope, const Biped *biped);
