// A free body as balance sees it: a pelvis on two legs. The parts are found from the body's `feet` and its
// joints' directions, and not by their names. Sides are right, then left.
#pragma once

#include "body/engine/model.h"

enum { MOST_GROUP_DOFS = 12, MOST_STEERED = 28, MOST_SOLE_POINTS = 32, TRUNK_GROUP = 2, MUSCLE_GROUPS };

// People stand with their pressure this share of the way from the ankle to the ball.
#define EASY_PRESSURE 0.3

// An anatomical angle, which is `sign` times a dof. The dof is -1 if the leg lacks that joint.
typedef struct {
    int dof;
    double sign;
} JointAngle;

typedef struct {
    int bone;
    Vec3 at;       // m, in the bone
    double radius; // m
} SolePoint;

typedef struct {
    int thigh, talus, foot; // bones; the last two may be one
    JointAngle flexion;     // of the hip
    JointAngle abduction;   // of the hip
    JointAngle rotation;    // of the hip, positive to the left
    JointAngle knee;        // flexion
    JointAngle ankle;       // dorsiflexion
    JointAngle subtalar;    // positive where it lowers the sole's right edge
    JointAngle toes;        // extension
    Frame sole;             // in the foot: under the ankle, with x along the sole and y up from it
    double ankle_height;    // m above the sole
    double heel, ball;      // m ahead of the ankle, between which the sole bears weight
    double middle;          // m to the right of the ankle
    double half_width;      // m
    SolePoint points[MOST_SOLE_POINTS];
    int point_count;
} BipedLeg;

// The muscles of a leg or of the waist, and the dofs for which they answer.
typedef struct {
    int dofs[MOST_GROUP_DOFS], dof_count;
    double strengths[MOST_GROUP_DOFS][2]; // N·m when standing, in the positive direction and the negative
    int *muscles, muscle_count;
} MuscleGroup;

typedef struct {
    const Model *model;
    int pelvis, trunk; // bones; the trunk is the one at the middle of all that the pelvis bears
    int head;          // the bone that has the vestibular organs
    BipedLeg legs[2];
    MuscleGroup groups[MUSCLE_GROUPS]; // the trunk's is empty unless balance drives the waist
    bool *is_root;                     // [dof_count]
    int *column; // [dof_count]: its place among the dofs whose accelerations balance plans, or -1
    int steered_count;
    bool planar;   // whether it can move only in its own plane of symmetry
    Pose *upright; // with every leg and waist angle at zero, and the soles at y = 0
    double height; // m, of its centre of mass then
    double lean;   // rad by which its legs must lean forward, to stand most easily
    int rise;      // the root's dof that slides up
} Biped;

// Why a free body cannot be balanced, and the mend; or NULL if it can.
const char *biped_obstacle(Scope *scope, const Model *model, bool drives_waist);
// Without `drives_waist`, all that is above the pelvis is left to the voluntary layer or to springs.
Biped *biped_create(Scope *scope, const Model *model, bool drives_waist);
// The side of the leg that has this bone, or -1.
int biped_side(const Biped *biped, int bone);
// Whether a muscle group answers for the dof.
bool biped_drives(const Biped *biped, int dof);

static inline double side_sign(int side) {
    return side ? -1 : 1;
}
// The centre of a bone's joint.
static inline Vec3 joint_centre(const Pose *pose, int bone) {
    return frame_apply(&pose->frames[bone], pose->skeleton->body->bones[bone].in_bone.origin);
}
