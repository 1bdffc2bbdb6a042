// Puts a humanoid's poses on a rig of other proportions. Its bones take the humanoid's turns, and its legs
// are then bent to put its feet where the humanoid's are, at the ratio of their legs' lengths.
#pragma once

#include "tools/humanoid/rig.h"

typedef struct {
    const Rig *rig;
    Humanoid humanoid;
    double size;                     // the humanoid's leg over the rig's
    Quat from_rest[HUMANOID_JOINTS]; // each node's turn in the world, when the humanoid is in its T-pose
    Vec3 hips;                       // the hips' node, from between the legs' tops, in the T-pose
    double rise;                     // by which the rig's legs start higher, for its ankles
    Vec3 ankles[2];                  // from the toes' joint, in the T-pose
    Vec3 toes[2];                    // that joint, from the humanoid's
    Rigid *world;                    // [node_count], as last posed
} Retarget;

Retarget retarget_create(Scope *scope, const Rig *rig, const Model *model);
// Gives the hips' place and each joint's turn, both in the node's own parent.
void retarget_pose(Retarget *retarget, const HumanoidPose *pose, HumanoidPose *out);
