// Marker trials that are made from known motions, and C3D files of every kind.
#pragma once

#include "tests/support/support.h"
#include "tools/capture/trial.h"

// The body's own markers along `frames` poses, at 100 a second, in metres.
Trial trial_of_poses(const Skeleton *skeleton, const double *poses, int frames);
// Writes it in millimetres.
const char *put_trc(const char *name, const Trial *trial);

typedef struct {
    C3dProcessor processor;
    bool integers;
    int plate_type;     // 1 to 4; 0 for no plate
    int zero_frames;    // that give the baseline
    const Trial *trial; // in metres, with z up
    // The force on the subject and its moment about the lab's origin, in each frame. The plate lies about
    // (0.3, 0.2, 0), turned by 30°.
    const Spatial *wrenches;
} C3dRecipe;

Bytes c3d_bytes(C3dRecipe recipe);
const char *put_c3d(const char *name, C3dRecipe recipe);
