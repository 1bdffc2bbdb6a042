// Makes a registration's deformation a part of the body.
#pragma once

#include "tools/registration/fit.h"
#include "tools/subject/subject.h"

typedef struct {
    const Model *model;
    SubjectFit fit;
    Frame *in_scan; // [bone_count]: each new bone's frame in the scan's space, in metres
    Mesh *meshes; // [bone_count]: a scanned bone's warped surface, in its frame; the others have no triangles
} Reshaped;

// `body` is that of the scans' reference pose, and is changed. With `keep_pose` it rests where and as it was
// scanned. Otherwise the joints' own motion is taken out, and the root stays where it was.
Reshaped reshape_body(Scope *scope, Body *body, const Scans *scans, const BodyDeformation *deformation,
                      Subject subject, bool keep_pose);
// Fails if a joint has had to part, or a bone has not reached its scan. Notes where the warp folds.
void check_registration(Scope *scope, const Scans *scans, const Registration *registration);
