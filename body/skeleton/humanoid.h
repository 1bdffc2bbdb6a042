// A body's pose on the humanoid skeleton that VRM and Mixamo share. That rests in a T-pose with the palms
// down and no joint turned. It faces +Z, with +Y up and +X to its left, as glTF has it.
#pragma once

#include "base/rigid.h"
#include "body/skeleton/skeleton.h"

// Parents come first. Each limb's right side follows its left, SIDE_JOINTS later.
typedef enum {
    JOINT_HIPS,
    JOINT_SPINE,
    JOINT_CHEST,
    JOINT_UPPER_CHEST,
    JOINT_NECK,
    JOINT_HEAD,
    JOINT_SHOULDER,
    JOINT_UPPER_ARM,
    JOINT_LOWER_ARM,
    JOINT_HAND,
    JOINT_UPPER_LEG,
    JOINT_LOWER_LEG,
    JOINT_FOOT,
    JOINT_TOES,
    SIDE_JOINTS = JOINT_TOES - JOINT_HEAD,
    HUMANOID_JOINTS = JOINT_TOES + SIDE_JOINTS + 1
} HumanoidJoint;

typedef struct {
    const char *name;   // VRM's
    const char *mixamo; // without its prefix
    int parent;         // -1 for the hips
} HumanoidName;
extern const HumanoidName HUMANOID_NAMES[HUMANOID_JOINTS];

typedef struct {
    int bones[HUMANOID_JOINTS];     // that each moves with; its parent's, where the body has none
    bool matched[HUMANOID_JOINTS];  // whether the body has one
    Rigid at_rest[HUMANOID_JOINTS]; // each joint's frame in the body's rest pose
    Vec3 offsets[HUMANOID_JOINTS];  // m, from its parent in the T-pose; the hips' is from the ground
    int match_count;
} Humanoid;

// The hips' are in the world, and each other turn is from its parent.
typedef struct {
    Vec3 hips;
    Quat turns[HUMANOID_JOINTS];
} HumanoidPose;

// Bones are known by their names in the bundled bodies and in OpenSim's.
Humanoid humanoid_create(const Skeleton *skeleton);
// From each bone's move from rest.
void humanoid_pose(const Humanoid *humanoid, const Rigid *moves, HumanoidPose *pose);
// Each joint's frame in the world. With no pose, it is the T-pose.
void humanoid_place(const Humanoid *humanoid, const HumanoidPose *pose, Rigid frames[HUMANOID_JOINTS]);

// The same joint on the left.
static inline HumanoidJoint humanoid_kind(int joint) {
    return joint > JOINT_TOES ? joint - SIDE_JOINTS : joint;
}
