#include "body/skeleton/humanoid.h"

#include <stdio.h>

const HumanoidName HUMANOID_NAMES[] = {{"hips", "Hips", -1},
                                       {"spine", "Spine", 0},
                                       {"chest", "Spine1", 1},
                                       {"upperChest", "Spine2", 2},
                                       {"neck", "Neck", 3},
                                       {"head", "Head", 4},
                                       {"leftShoulder", "LeftShoulder", 3},
                                       {"leftUpperArm", "LeftArm", 6},
                                       {"leftLowerArm", "LeftForeArm", 7},
                                       {"leftHand", "LeftHand", 8},
                                       {"leftUpperLeg", "LeftUpLeg", 0},
                                       {"leftLowerLeg", "LeftLeg", 10},
                                       {"leftFoot", "LeftFoot", 11},
                                       {"leftToes", "LeftToeBase", 12},
                                       {"rightShoulder", "RightShoulder", 3},
                                       {"rightUpperArm", "RightArm", 14},
                                       {"rightLowerArm", "RightForeArm", 15},
                                       {"rightHand", "RightHand", 16},
                                       {"rightUpperLeg", "RightUpLeg", 0},
                                       {"rightLowerLeg", "RightLeg", 18},
                                       {"rightFoot", "RightFoot", 19},
                                       {"rightToes", "RightToeBase", 20}};

// The bones whose origins may be the joint, and where a standing man's right one is from its parent if the
// body has none of them.
static const struct {
    const char *bones[2];
    Vec3 usual;
} KINDS[] = {{{"pelvis"}, {0, 0.93, 0}},         {{"l5", "torso"}, {-0.04, 0.09, 0}},
             {{"t12"}, {-0.01, 0.17, 0}},        {{"t7"}, {-0.02, 0.14, 0}},
             {{"c7"}, {0.04, 0.16, 0}},          {{"skull", "head"}, {0.03, 0.13, 0}},
             {{"clavicle"}, {0.11, 0.12, 0.02}}, {{"humerus"}, {-0.05, -0.02, 0.16}},
             {{"ulna"}, {0, -0.29, 0.04}},       {{"hand"}, {0, -0.26, 0.03}},
             {{"femur"}, {0, 0, 0.087}},         {{"tibia"}, {0, -0.43, 0}},
             {{"talus"}, {0, -0.425, 0}},        {{"toes"}, {0.133, -0.063, 0}}};

// Takes the humanoid's axes to a body's.
static const Quat FACING = {0, M_SQRT1_2, 0, M_SQRT1_2};

static int find_bone(const Body *body, int joint) {
    HumanoidJoint kind = humanoid_kind(joint);
    int bone = -1;
    for (int i = 0; i < COUNT(KINDS[kind].bones) && KINDS[kind].bones[i] && bone <= GROUND; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s%s", KINDS[kind].bones[i],
                 kind <= JOINT_HEAD   ? ""
                 : joint > JOINT_TOES ? "_r"
                                      : "_l");
        bone = names_exact(&body->bone_names, name);
    }
    return bone;
}

// In the T-pose an arm's parts lie along the humanoid's x, and the bones' own z, which is the elbow's axis,
// is upright.
static Quat arm_turn(const Humanoid *humanoid, const Skeleton *skeleton, int joint) {
    double left = joint > JOINT_TOES ? -1 : 1;
    Mat3 own =
        humanoid->matched[joint] ? skeleton->rest_frames[humanoid->bones[joint]].rotation : MAT3_IDENTITY;
    Vec3 along = humanoid_kind(joint) == JOINT_HAND
                     ? vec_scale(own.y, -1)
                     : vec_sub(humanoid->at_rest[joint + 1].shift, humanoid->at_rest[joint].shift);
    Vec3 x = vec_unit(vec_scale(along, left)), z = vec_unit(vec_cross(x, vec_scale(own.z, -left)));
    return vec_length(z) > 0 ? rotation_to_quat((Mat3){x, vec_cross(z, x), z}) : FACING;
}

Humanoid humanoid_create(const Skeleton *skeleton) {
    Humanoid humanoid = {0};
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        int bone = find_bone(skeleton->body, j), parent = HUMANOID_NAMES[j].parent;
        Vec3 usual = vec_times(KINDS[humanoid_kind(j)].usual, vec3(1, 1, j > JOINT_TOES ? 1 : -1));
        humanoid.match_count += humanoid.matched[j] = bone > GROUND;
        humanoid.bones[j] = bone > GROUND ? bone : j ? humanoid.bones[parent] : GROUND;
        humanoid.at_rest[j] = (Rigid){FACING, bone > GROUND ? skeleton->rest_frames[bone].origin
                                              : j           ? vec_add(humanoid.at_rest[parent].shift, usual)
                                                            : usual};
    }
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        if (humanoid_kind(j) >= JOINT_UPPER_ARM && humanoid_kind(j) <= JOINT_HAND)
            humanoid.at_rest[j].turn = arm_turn(&humanoid, skeleton, j);
        Rigid parent = j ? humanoid.at_rest[HUMANOID_NAMES[j].parent] : (Rigid){FACING, {0, 0, 0}};
        humanoid.offsets[j] = rigid_apply(rigid_inverse(parent), humanoid.at_rest[j].shift);
    }
    return humanoid;
}

// A part of the spine, or a shoulder, stands for several bones, so it points at the next joint.
void humanoid_pose(const Humanoid *humanoid, const Rigid *moves, HumanoidPose *pose) {
    Rigid frames[HUMANOID_JOINTS];
    for (int j = 0; j < HUMANOID_JOINTS; j++)
        frames[j] = rigid_mul(moves[humanoid->bones[j]], humanoid->at_rest[j]);
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        if ((j >= JOINT_SPINE && j <= JOINT_NECK) || humanoid_kind(j) == JOINT_SHOULDER)
            frames[j].turn = quat_mul(quat_between(quat_apply(frames[j].turn, humanoid->offsets[j + 1]),
                                                   vec_sub(frames[j + 1].shift, frames[j].shift)),
                                      frames[j].turn);
        pose->turns[j] =
            quat_positive(j ? quat_mul(quat_inverse(frames[HUMANOID_NAMES[j].parent].turn), frames[j].turn)
                            : frames[j].turn);
    }
    pose->hips = frames[JOINT_HIPS].shift;
}

void humanoid_place(const Humanoid *humanoid, const HumanoidPose *pose, Rigid frames[HUMANOID_JOINTS]) {
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        Rigid own = {pose ? pose->turns[j] : QUAT_IDENTITY, pose && !j ? pose->hips : humanoid->offsets[j]};
        frames[j] = j ? rigid_mul(frames[HUMANOID_NAMES[j].parent], own) : own;
    }
}
