// A run's motion on the humanoid skeleton, as the files of its folder.
#pragma once

#include "tools/film/film.h"
#include "tools/humanoid/rig.h"

// What the user asked for.
typedef struct {
    bool wanted;
    bool with_bvh;
    const Rig *rig; // or NULL for the body's own looks
} HumanoidFiles;

// Before the run. Fails if none of the model's bones is known.
void humanoid_files_check(Scope *scope, const HumanoidFiles *files, const Model *model);
void humanoid_files_of_scene(const HumanoidFiles *files, const Scene *scene, Results *results);
// The film must have kept its poses. The summary gets a list of the BVH files.
void humanoid_files_of_film(const HumanoidFiles *files, const Film *film, Results *results, cJSON *summary);
