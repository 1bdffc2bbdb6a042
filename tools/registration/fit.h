// Finds the deformation that best lays a body over scans.
#pragma once

#include "base/progress.h"
#include "tools/registration/deformation.h"
#include "tools/registration/scans.h"

typedef enum { STAGE_JOINTS, STAGE_SIZES, STAGE_WARP, STAGES } FitStage;

typedef struct {
    BodyDeformation deformation;
    double (*distances)[STAGES]; // [target]: m RMS from its scan to the body, after each stage
} Registration;

// With `separate`, each bone's scan lies in a frame of its own.
Registration register_body(Scope *scope, const Scans *scans, bool separate, const Progress *progress);
