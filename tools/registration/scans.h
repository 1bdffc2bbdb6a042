// The scans of a subject, each beside the body's own surface that it shows.
#pragma once

#include "body/engine/model.h"
#include "tools/registration/alignment.h"

typedef struct {
    const char *file;
    int bone; // -1 for a skin
    Cloud scan;
    Cloud own;       // in the world, in the reference pose
    int *bones;      // [own.count]: the one that carries each point
    Alignment alone; // of a bone's scan by itself
} Target;

typedef struct {
    const Pose *reference;
    const Mesh *meshes; // [bone_count], in their frames
    Cloud *surfaces;    // [bone_count], in the world, in the reference pose; none for the ground
    Target *targets;
    int count;
} Scans;

// Each source is a mesh named after its bone, BONE=FILE, a folder of meshes, or a body whose bones have
// meshes. `unit` is the metres in one of the meshes' units. Fails if one seems to be in another unit, or of
// another bone.
Scans scans_of_bones(Scope *scope, const Model *model, const char *const *sources, int count, double unit);
// `fat` is the thickness that the body's own skin is made with, in metres.
Scans scans_of_skin(Scope *scope, const Model *model, const char *path, double unit, double fat);

#define UNIT_NAMES WORDS("m", "dm", "cm", "mm", "in")
#define UNIT_SIZES ((const double[]){1, 0.1, 0.01, 0.001, 0.0254})
