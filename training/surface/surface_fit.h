// Learns a body's surface from samples of its tissue.
#pragma once

#include "base/progress.h"
#include "body/tissue/learned.h"
#include "body/tissue/tissue.h"

enum { LEAST_SURFACE_SAMPLES = 20, MOST_SURFACE_SAMPLES = 20000 };

// Distances from the finite elements' skin, over every vertex of every frame, in metres.
typedef struct {
    double learned, skinning; // root mean squares
    double worst;             // of the learned surface
    double seconds;           // of CPU time for one evaluation
} SurfaceErrors;

typedef struct {
    const Flesh *flesh;
    TissueSettings settings;
    int samples;
    uint64_t seed;
    const Progress *progress; // may be NULL
} SurfaceFit;

// `held_out` is measured on further samples, a tenth as many.
Surface *surface_fit(Scope *scope, const SurfaceFit *fit, SurfaceErrors *held_out);
