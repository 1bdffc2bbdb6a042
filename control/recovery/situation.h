// How the body lies or stands, and how it moves. The supervisor has this from its senses, and training also
// from the true pose.
#pragma once

#include "control/recovery/body_map.h"

// A level seat behind the body.
typedef struct {
    double height; // m above the floor; 0 if there is none
    double behind; // m from the ankles back to its front edge
} Seat;

typedef struct {
    const BodyMap *map;
    const Pose *pose;
    Vec3 slope;    // the floor's rise for a unit of x and of z
    double level;  // m, of the floor at the origin. It passes under the body's lowest point.
    Vec3 centre;   // m, of mass
    Vec3 velocity; // m/s, of that
    Mat3 axes;     // level: z is along the line of the hips, to the right
    Vec3 ankles;   // m, midway between them
    Vec3 capture;  // m from there to the capture point, in those axes
    Seat seat;
    bool hampered; // whether its legs have met something that it has not yet got clear of
} Situation;

Situation situation_of(const BodyMap *map, const Pose *pose, Vec3 slope, Seat seat);

// Above the floor.
static inline double situation_height(const Situation *situation, Vec3 point) {
    return point.y - situation->level - vec_dot(situation->slope, point);
}
static inline Vec3 situation_joint(const Situation *situation, HumanoidJoint joint, int side) {
    return situation->pose->frames[map_bone(situation->map, joint, side)].origin;
}
// Between the right joint and the left.
static inline Vec3 situation_midway(const Situation *situation, HumanoidJoint joint) {
    return vec_lerp(situation_joint(situation, joint, 0), situation_joint(situation, joint, 1), 0.5);
}
// A bone's turn from upright.
static inline Mat3 situation_turn(const Situation *situation, int bone) {
    return mat_mul(situation->pose->frames[bone].rotation,
                   mat_transpose(situation->map->biped->upright->frames[bone].rotation));
}
static inline Vec3 support_bottom(const Pose *pose, const SupportPoint *point) {
    return vec_step(frame_apply(&pose->frames[point->bone], point->at), vec_axis(1), -point->radius);
}
