// The body on which a gait is trained.
#pragma once

#include "control/locomotion/biped.h"

// The same pelvis and legs. If the voluntary layer has all that is above them, that becomes one mass on a
// springy waist, which is some ten times as quick to simulate.
const Biped *stand_in_for(Scope *scope, const Biped *biped, bool has_upper_body);
