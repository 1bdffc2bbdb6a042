// The options that `run` and `crowd` share.
#pragma once

#include "tools/cli/cli.h"
#include "tools/humanoid/humanoid_files.h"

#define HUMANOID_OPTIONS                                                                                     \
    {"humanoid", NULL, "also write the motion on a standard skeleton, as scene-humanoid.glb"}, {             \
        "rig", "FILE", "the same, on your own rigged character, a .glb or a .vrm"                            \
    }

// A group's only BVH is the humanoid's.
static inline HumanoidFiles option_humanoid(const Arguments *arguments, bool of_group) {
    const char *rig = option_text(arguments, "rig");
    bool bvh = option_text(arguments, "bvh");
    return (HumanoidFiles){rig || option_text(arguments, "humanoid") || (bvh && of_group), bvh,
                           rig ? rig_read(arguments->scope, rig) : NULL};
}
