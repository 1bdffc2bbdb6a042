// Looking: the eyes go first, and the head follows until it faces the target. Where that would strain the
// neck, the trunk twists and the eyes keep a part of the turn.
// The neck of a body that stands still is placed by inverse kinematics, which is exact. A neck that must be
// aimed all the time, in a crowd or on a moving trunk, is read from the head map.
#pragma once

#include "control/skills/head_aim.h"
#include "control/skills/skill.h"

typedef enum { GAZE_AT_POINT, GAZE_AT_THING, GAZE_ALONG_HEAD, GAZE_KINDS } GazeKind;

typedef struct {
    GazeKind kind;
    Vec3 point;        // m, in the world at `time`; along the head it is in the root's frame
    Vec3 velocity;     // m/s
    double time;       // s
    int thing;         // or -1
    Vec3 angles;       // rad: the head's yaw, pitch and roll, if the gaze is along it
    double eyes_share; // rad to either side that the eyes take alone
    bool social;       // whether the social rules chose it
} GazeTarget;

typedef enum { NECK_BY_MAP, NECK_BY_INVERSE_KINEMATICS, NECK_GIVEN_UP, NECK_USES } NeckUse;

typedef struct {
    GazeTarget target;
    NeckUse neck;
    bool in_range;     // whether the head could face the target when it last aimed
    HeadAim aim;       // by the map
    Vec3 aimed_at;     // m in the body's axes, by inverse kinematics
    double aimed_time; // s, the same
} Gaze;

// Lets a reach that is about to be planned twist the trunk for a look at this point of the world.
void gaze_prepare(const Senses *senses, const Commands *commands, Vec3 point);
// A duration of 0 is the natural one.
void gaze_start(Gaze *gaze, const Senses *senses, const Commands *commands, GazeTarget target,
                double duration);
// Aims the head again by the map, if that is due.
void gaze_keep_up(Gaze *gaze, const Senses *senses, const Commands *commands);
// At the start of each control period.
void gaze_tick(Gaze *gaze, const Senses *senses, const Commands *commands);
// Passes the neck's plan through the map's posture at `time`, on a trunk that then moves so. `base` and
// `twist` are the turn and spin, in the body's axes, of the bone that the neck stands on.
void gaze_plan_neck(const Gaze *gaze, const Commands *commands, const TrunkMotion *trunk, Mat3 base,
                    Vec3 twist, double time);
// Goes on by the map from where the neck's plan is, as it must once the root moves or the muscles change.
void gaze_use_map(Gaze *gaze, const Senses *senses, const Commands *commands);
// Where the target is taken to be, in the world.
Vec3 gaze_point(const Gaze *gaze, const Root *root, double time);
