// Where a body has the key poses' angles, and the points on which it can rest.
#pragma once

#include "body/skeleton/humanoid.h"
#include "control/locomotion/biped.h"
#include "control/recovery/manoeuvre.h"

// A dof's part in an anatomical angle.
typedef struct {
    int angle;        // or -1
    double sign;      // of the dof, as the angle grows
    double shares[2]; // of a positive angle and of a negative one, by its range on that side
} AngleShare;

// The centre of a sphere, or an end of a capsule's axis.
typedef struct {
    int bone;
    Vec3 at;       // m, in the bone
    double radius; // m
    int side;
    SupportKind kind; // SUPPORT_KINDS on the head, which is never to bear weight
} SupportPoint;

typedef struct {
    const Biped *biped;
    Humanoid humanoid;
    int chest;                 // the bone that carries the arms and the neck
    AngleShare *shares;        // [dof_count]
    Limits *limits;            // [dof_count]
    Limits ranges[KEY_ANGLES]; // both 0 if the body lacks the angle
    SupportPoint *points;      // [point_count]
    int point_count;
    double mass;   // kg
    double weight; // N
} BodyMap;

// Why the body cannot fall well and rise; or NULL if it can.
const char *body_map_obstacle(const Biped *biped);
BodyMap *body_map_create(Scope *scope, const Biped *biped);
// Sums the dofs' values, such as their speeds, into [KEY_ANGLES] angles.
void body_map_read(const BodyMap *map, const double *values, double *angles);
// Such as "knee flexion", or its opposite.
const char *angle_name(KeyAngle kind, bool opposite);

static inline int map_bone(const BodyMap *map, HumanoidJoint joint, int side) {
    return map->humanoid.bones[joint + (joint > JOINT_HEAD && !side ? SIDE_JOINTS : 0)];
}
static inline bool map_has_angle(const BodyMap *map, int angle) {
    return map->ranges[angle].high > map->ranges[angle].low;
}
// s: the time constant of the body as an inverted pendulum, with its centre of mass so many metres high.
static inline double pendulum_time(const BodyMap *map, double height) {
    return sqrt(height * map->mass / map->weight);
}
// The dof's weight in an angle's torque, which is the mean of its joints'.
static inline double mean_share(const AngleShare *share) {
    return (share->shares[0] + share->shares[1]) / (share->shares[0] > 0 && share->shares[1] > 0 ? 2 : 1);
}
// The dof's part of an angle.
static inline double share_of(const AngleShare *share, double angle) {
    return share->sign * share->shares[angle < 0] * angle;
}
