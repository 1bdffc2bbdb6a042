// The skills among which a body on its own legs chooses, and the key poses by which most of them move it.
#pragma once

#include <stdbool.h>

// The first two are locomotion's, and the rest are manoeuvres. From SKILL_STAND_UP to SKILL_SETTLE, each is
// further from standing than the one before.
typedef enum {
    SKILL_STAND,
    SKILL_STEP, // a walk is steps too
    SKILL_STAND_UP,
    SKILL_SQUAT,
    SKILL_KNEEL,
    SKILL_CRAWL, // on all fours, which takes its feet clear of whatever tripped it
    SKILL_PUSH_UP,
    SKILL_ROLL_OVER,
    SKILL_SETTLE,
    SKILL_FALL_FORWARD,
    SKILL_FALL_BACKWARD,
    SKILL_FALL_SIDEWAYS,
    SKILL_SIT_DOWN,
    SKILL_SIT_BACK, // onto a seat that it has failed to leave
    SKILL_LEAVE_SEAT,
    SKILLS,
    FIRST_MANOEUVRE = SKILL_STAND_UP
} Skill;

typedef struct {
    const char *name;
    int key_count;
    bool symmetric; // else it is written for the right, and is mirrored for the left
    double hold;    // s for which it keeps its last key pose
} SkillKind;
extern const SkillKind SKILL_KINDS[SKILLS];

// Anatomical angles. One may be spread over several joints, as the trunk's are.
typedef enum {
    TRUNK_FLEXION,
    TRUNK_BEND,  // to the right
    TRUNK_TWIST, // to the left
    NECK_FLEXION,
    NECK_BEND,
    NECK_TWIST,
    AXIAL_ANGLES,
    HIP_FLEXION = AXIAL_ANGLES,
    HIP_ADDUCTION,
    HIP_ROTATION, // inward
    KNEE_FLEXION,
    ANKLE_DORSIFLEXION,
    SUBTALAR_INVERSION,
    TOE_EXTENSION,
    CLAVICLE_PROTRACTION,
    CLAVICLE_ELEVATION,
    SCAPULA_ROTATION, // upward
    SHOULDER_FLEXION,
    SHOULDER_ABDUCTION,
    SHOULDER_ROTATION, // inward
    ELBOW_FLEXION,
    PRONATION,
    WRIST_FLEXION,
    WRIST_DEVIATION,
    ANGLE_KINDS,
    // The left side's angles follow the right's.
    SIDE_ANGLES = ANGLE_KINDS - AXIAL_ANGLES,
    KEY_ANGLES = ANGLE_KINDS + SIDE_ANGLES
} KeyAngle;

typedef enum { ON_TRUNK, ON_HANDS, ON_KNEES, ON_FEET, SUPPORT_KINDS } SupportKind;

typedef struct {
    double time;                 // s from the key pose before
    double bears[SUPPORT_KINDS]; // from 0 to 1: how freely each may take weight
    double balance;              // from 0 to 1: how far the capture point is steered
    double ahead;                // m before the ankles, where it is steered to
    double angles[KEY_ANGLES];   // rad
} KeyPose;

typedef enum {
    GAIN_LEGS, // this and the next three are logarithms of factors on the usual stiffness
    GAIN_ARMS,
    GAIN_TRUNK,
    GAIN_GIRDLE,
    GAIN_DAMPING,     // s
    GAIN_LOADED_LEGS, // the stiffness that half the body's weight adds, as a multiple
    GAIN_LOADED_ARMS,
    GAIN_CAPTURE, // 1/s²: the planned acceleration against the capture point's error
    GAIN_TONE,    // the activation that muscles are drawn toward
    GAINS
} Gain;

#define USUAL_SEAT 0.46 // heights of the upright centre of mass

// What is felt, and shifts the key poses.
typedef enum {
    BY_CAPTURE, // m by which the capture point is too far ahead
    BY_LIST,    // the sine of the pelvis's list to the right
    BY_TILT,    // the sine of the chest's tilt forward
    BY_SEAT,    // by how much a seat is higher than USUAL_SEAT, as far as the trunk may rest on it
    SHIFTS
} Shift;

enum { MOST_KEYS = 6 };

typedef struct {
    double gains[GAINS];
    KeyPose keys[MOST_KEYS];
    double shifts[SHIFTS][KEY_ANGLES]; // rad for a unit of each
} Manoeuvre;

static inline KeyAngle angle_kind(int angle) {
    return angle < ANGLE_KINDS ? angle : angle - SIDE_ANGLES;
}
static inline int angle_side(int angle) {
    return angle >= ANGLE_KINDS;
}
static inline bool skill_is_fall(Skill skill) {
    return skill >= SKILL_FALL_FORWARD && skill <= SKILL_FALL_SIDEWAYS;
}
static inline bool skill_has_seat(Skill skill) {
    return skill >= SKILL_SIT_DOWN;
}
static inline bool skill_sits(Skill skill) {
    return skill == SKILL_SIT_DOWN || skill == SKILL_SIT_BACK;
}
// An angle of the pose that is the mirror image of these.
double mirrored_angle(const double *angles, int angle);
