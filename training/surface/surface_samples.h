// Poses and muscle forces from which to learn a surface. The forces vary apart from the pose, and from one
// another, so that the fit can tell each muscle's bulge from the rest.
#pragma once

#include "base/random.h"
#include "body/engine/model.h"

typedef struct {
    double *q;
    float *forces;
} SurfaceSample;

// In an order in which each pose is near the last, which spares the tissue long jumps.
SurfaceSample *surface_samples_draw(Scope *scope, const Model *model, int count, Random *random);
