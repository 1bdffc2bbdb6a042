// A skin for real time: linear blend skinning, plus what a regression on pose and muscle force says that the
// finite elements would add in the bind pose. The skin is cut into overlapping patches, and each has
// principal components of its own, as in EigenSkin (Kry, James and Pai 2002).
#pragma once

#include "base/lanes.h"
#include "body/tissue/skinning.h"
#include "storage/output.h"

enum { SURFACE_FORMAT = 1, MOST_PATCH_COMPONENTS = 48, MOST_PATCH_TERMS = 400 };

// A term of a polynomial: an earlier term times an input. Term 0 is the constant 1.
typedef struct {
    int32_t parent, input;
} Monomial;

// An input is held to the range of the samples, and then counted from their mean in standard deviations.
typedef struct {
    float low, high, mean, per_spread;
} InputScale;

typedef struct {
    int32_t vertex_count, component_count, term_count;
    int32_t *vertices;
    Monomial *terms;
    float *coefficients; // terms by components; in metres for each unit of `components`
    int16_t *components; // by blocks of PATCH_BLOCK values, and then by component; three values a vertex
} SkinPatch;

enum { PATCH_BLOCK = 4 * LANES };
static inline int patch_blocks(const SkinPatch *patch) {
    return (3 * patch->vertex_count + PATCH_BLOCK - 1) / PATCH_BLOCK;
}

// It never changes, so any number of threads may share it.
typedef struct {
    const Skinning *skinning; // from a file, its flesh has only the model, the bind pose and the skin
    int32_t tets;             // of the tissue that it learned from
    InputScale *scales;       // each dof, and then each muscle
    SkinPatch *patches;
    int32_t patch_count;
} Surface;

// What one thread needs to evaluate a surface.
typedef struct {
    const Surface *surface;
    float *inputs, *sums;
    Quad *bound;   // [vertex_count], m in the bind pose
    Quad *shape;   // the same, with the patches
    Frame *moves;  // [bone_count]
    Quad *columns; // of those, four a bone
} SurfaceWork;

SurfaceWork *surface_work_create(Scope *scope, const Surface *surface);
// The skin's vertices for a pose and muscle forces in newtons. It allocates nothing.
void surface_evaluate(SurfaceWork *work, const Pose *pose, const float *forces, Vec3 *vertices);

// The offset from `bound`, in the bind pose, that a blend of bones would carry to `actual`.
Vec3 bind_residual(const Frame *blend, Vec3 bound, Vec3 actual);

static inline int surface_input_count(const Model *model) {
    return model->skeleton->dof_count + model->musculature->muscle_count;
}
// The inputs before they are scaled.
void surface_inputs(const Model *model, const double *q, const float *forces, float *inputs);
static inline float input_scaled(const InputScale *scale, float input) {
    return (fminf(fmaxf(input, scale->low), scale->high) - scale->mean) * scale->per_spread;
}

// Writes to a draft, which the caller commits.
void surface_write(Scope *scope, const Surface *surface, Output *output);
// The hash of the body that a file says it was learned for.
uint64_t surface_body_hash(Scope *scope, const char *path, Place named_at);
// Refuses a file that is damaged, newer, or for another body.
Surface *surface_read(Scope *scope, const Model *model, const char *path, Place named_at);

DECLARE_KERNEL(add_patch, SurfaceWork *work, const SkinPatch *patch);
DECLARE_KERNEL(blend_shape, const SurfaceWork *work, Vec3 *vertices);
