// Stretches a body's bones, and all that they carry. Lengths follow OpenSim's rules.
#pragma once

#include "body/engine/model.h"
#include "tools/subject/segments.h"

// A change of shape that factors alone cannot give.
typedef struct {
    Vec3 (*move)(const void *context, int bone, Vec3 point); // from the bone's old frame to its new one
    const void *context;
    const Frame *frames; // [bone_count]: where the bones should be, at `q`
    const double *q;     // NULL for the pose at rest, which is then not set on the ground again
} BodyWarp;

typedef struct {
    Vec3 *factors;        // [bone_count], along each one's own axes
    double density;       // the factor of each bone's mass, beyond that of its volume
    bool even_mass;       // a bone's mass goes by `density` alone, whatever its volume
    double muscle;        // the factor of each muscle's volume; 0 leaves forces and stiffness as they are
    const BodyWarp *warp; // or NULL. It places every point, and the factors then give only sizes and masses.
} Scaling;

// `body` must have been compiled, and that model and `build` are of no use afterwards.
Model *scale_body(Scope *scope, Body *body, const Build *build, const Scaling *scaling);

static inline double factor_volume(Vec3 factors) {
    return factors.x * factors.y * factors.z;
}
