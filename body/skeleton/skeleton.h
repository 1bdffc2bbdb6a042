// A body's joints, compiled once and shared, and the pose of one instance of them.
// The degrees of freedom (dofs) are the free coordinates; coupled ones follow exactly.
#pragma once

#include "base/spatial.h"
#include "body/model/body.h"

// A joint axis that some dof moves. One dof may move several, in one joint or in distant ones.
typedef struct {
    int bone, dof;
    int parent; // the nearest mobility toward the ground, or -1
} Mobility;

// A joint axis, ready for forward kinematics.
typedef struct {
    const Axis *axis;
    int principal; // 0 to 2 if the direction is x, y or z; else -1
    int mobility;  // -1 if no dof moves it
} Stage;

typedef struct {
    const Stage *stages;
    int first_mobility, mobility_count;
    int last_mobility;   // of this bone or its nearest moving ancestor; -1 if the bone never moves
    int base;            // the floating base that carries the bone, or -1
    bool turned, offset; // whether in_parent has a rotation, and in_bone is other than the identity
    Frame out;           // the inverse of in_bone
} Link;

// See floating.h.
typedef struct {
    int bone;
    int slide_dofs[3], turn_dofs[3];
    Mat3 turn_axes; // the columns are the joint's turning axes at zero
    int *bones;     // [bone_count]: the base, and all that it carries
    int bone_count;
} FloatingBase;

typedef struct {
    const Body *body;
    int bone_count, dof_count, mobility_count, base_count;
    Link *links;            // [bone_count]
    Mobility *mobilities;   // [mobility_count]
    FloatingBase *bases;    // [base_count]
    int *coordinate_of;     // [dof_count]
    int *dof_of;            // [coordinates]: the dof that moves each, or -1
    int *coordinate_order;  // [coordinates], leaders first
    double *rest;           // [dof_count], rad or m, with any loops closed
    double *loop_distances; // [loops], m; 0 where the ends meet
    Frame *rest_frames;     // [bone_count]
} Skeleton;

typedef struct {
    const Skeleton *skeleton;
    double *q;           // [dof_count], rad or m
    double *speed;       // [dof_count], rad/s or m/s
    Quat *orientations;  // [base_count] in their joints' frames; NULL unless pose_float has been called
    Jet *coordinates;    // [coordinates], with derivatives by their dofs
    Frame *frames;       // [bone_count]
    Spatial *axes;       // [mobility_count]: the motion for a unit rate of the mobility's own amount
    Jet *amounts;        // [mobility_count], with derivatives by their dofs
    Spatial *motions;    // [mobility_count]: the motion for a unit speed of the mobility's dof
    Spatial *velocities; // [bone_count]
    Spatial *biases;     // [bone_count]: the acceleration if no dof accelerates
} Pose;

Skeleton *skeleton_compile(Scope *scope, const Body *body);

static inline const Coordinate *skeleton_coordinate(const Skeleton *skeleton, int dof) {
    return &skeleton->body->coordinates[skeleton->coordinate_of[dof]];
}

// The dof of the free coordinate with this name, or -1.
static inline int skeleton_free_dof(const Skeleton *skeleton, const char *name) {
    int c = names_exact(&skeleton->body->coordinate_names, name);
    return c >= 0 && coordinate_is_free(&skeleton->body->coordinates[c]) ? skeleton->dof_of[c] : -1;
}

// Whether the dof belongs to a floating base, which nothing actuates.
static inline bool skeleton_floats(const Skeleton *skeleton, int dof) {
    for (int b = 0; b < skeleton->base_count; b++)
        for (int i = 0; i < 3; i++)
            if (skeleton->bases[b].slide_dofs[i] == dof || skeleton->bases[b].turn_dofs[i] == dof)
                return true;
    return false;
}

// Steps along the mobilities between two bones. Start with each bone's last_mobility, and go on while the two
// differ. Returns the next mobility, with `sign` +1 if it moves `to` and -1 if it moves `from`.
static inline int skeleton_walk(const Skeleton *skeleton, int *from, int *to, double *sign) {
    int *deeper = *to > *from ? to : from, mobility = *deeper;
    *sign = deeper == to ? 1 : -1;
    *deeper = skeleton->mobilities[mobility].parent;
    return mobility;
}

// Marks the dofs between two bones.
static inline void skeleton_mark_between(const Skeleton *skeleton, int a, int b, bool *marks) {
    double sign;
    for (int from = skeleton->links[a].last_mobility, to = skeleton->links[b].last_mobility; from != to;)
        marks[skeleton->mobilities[skeleton_walk(skeleton, &from, &to, &sign)].dof] = true;
}

// At rest, with everything up to date.
Pose *pose_create(Scope *scope, const Skeleton *skeleton);
// Updates frames and motions from q.
void pose_place(Pose *pose);
// The same for some bones only, each after its parent.
void pose_place_bones(Pose *pose, const int *bones, int count);
// Updates velocities and biases from speed, after pose_place.
void pose_move(Pose *pose);
// Copies q, and speed unless it is NULL (which means still), and updates everything.
void pose_set(Pose *pose, const double *q, const double *speed);

static inline Jet pose_driven(const Pose *pose, const Driven *driven) {
    if (driven->coordinate < 0)
        return (Jet){driven->function.intercept, 0, 0};
    return function_of(&driven->function, pose->coordinates[driven->coordinate]);
}
static inline Vec3 pose_effector(const Pose *pose, const Effector *effector) {
    return frame_apply(&pose->frames[effector->bone], effector->point);
}
// A bone's turn from its rest orientation, in world axes.
static inline Mat3 pose_turn(const Pose *pose, int bone) {
    return mat_mul(pose->frames[bone].rotation, mat_transpose(pose->skeleton->rest_frames[bone].rotation));
}
