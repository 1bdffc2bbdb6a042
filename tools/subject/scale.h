// Stretches a body's bones, and all that they carry. Lengths follow OpenSim's rules.
#pragma once

#include "body/engine/model.h"
#include "tools/subject/segments.h"

typedef struct {
    Vec3 *factors;  // [bone_count], along each one's own axes
    double density; // the factor of each bone's mass, beyond that of its volume
    bool even_mass; // a bone's mass goes by `density` alone, whatever its volume
    double muscle;  // the factor of each muscle's volume; 0 leaves forces and stiffness as they are
} Scaling;

// `body` must have been compiled, and that model and `build` are of no use afterwards.
Model *scale_body(Scope *scope, Body *body, const Build *build, const Scaling *scaling);

static inline double factor_volume(Vec3 factors) {
    return factors.x * factors.y * factors.z;
}
