// Linear blend skinning: each vertex of the skin follows a few bones, by smooth weights.
#pragma once

#include "body/tissue/flesh.h"

enum { SKIN_BONES = 4 };

// Heaviest first. The weights add up to 1; an unused place has bone 0 and no weight.
typedef struct {
    int bones[SKIN_BONES];
    float weights[SKIN_BONES];
} SkinWeights;

typedef struct {
    const Flesh *flesh;
    SkinWeights *weights; // [the skin's vertices]
} Skinning;

// The flesh must outlive it.
Skinning *skinning_create(Scope *scope, const Flesh *flesh);
// Sets each bone's motion from the bind pose to this one.
void skinning_moves(const Skinning *skinning, const Pose *pose, Frame *moves);
// The blend of those motions at one vertex. Its `rotation` is no longer orthogonal.
Frame skinning_blend(const Skinning *skinning, const Frame *moves, int vertex);
// Places every vertex of the skin.
void skinning_apply(const Skinning *skinning, const Frame *moves, Vec3 *vertices);
