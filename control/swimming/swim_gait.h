// What a soft body has learned of swimming. Its times are those of the body's own file, and its distances are
// in body lengths, so it serves the body at any size.
#pragma once

#include "body/soft/soft_body.h"
#include "control/locomotion/skill_file.h"

#define SWIM_FILE "swim.yaml"

enum { BEATS = 4, LESSONS = 4, TWITCH_KNOTS = 60 };

// Each pair of antagonists gets cosine · cos φ + sine · sin φ, where φ is the beat's phase.
typedef struct {
    double frequency; // Hz
    double speed;     // lengths a second, as measured
    double cosines[MOST_ANTAGONISTS], sines[MOST_ANTAGONISTS];
} Beat;

// A full turn multiplies each signal by 1 + gain, and adds the bend.
typedef struct {
    double bends[MOST_ANTAGONISTS], gains[MOST_ANTAGONISTS];
} SwimTurn;

typedef enum {
    STEER_SMOOTHING,  // s, over which the body's heading is averaged
    STEER_YAW_GAIN,   // full turns for a radian of error
    STEER_YAW_LEAD,   // s
    STEER_PITCH_GAIN, // rad of the fins for a radian of error
    STEER_PITCH_LEAD, // s
    STEER_SLOWING,    // in a full turn, the speed is divided by 1 + this
    STEER_RADIUS,     // lengths; a target inside such a circle cannot be turned to
    STEERING_CONSTANTS
} SteeringConstant;
extern const char *const STEERING_NAMES[];

// Signals that are given outright, at even times, and that start again when they run out.
typedef struct {
    int generation;  // of the search that found them
    double interval; // s
    double signals[MOST_ANTAGONISTS][TWITCH_KNOTS];
} Twitches;

typedef struct {
    Beat beats[BEATS]; // from the slowest
    SwimTurn turns[2]; // to the left and to the right
    double steering[STEERING_CONSTANTS];
    const Twitches *lessons; // [LESSONS], from before it had a beat
} SwimGait;

extern const SkillFile SWIM_SKILL;

static inline BodyIdentity soft_body_identity(const SoftBody *body) {
    return (BodyIdentity){body->name, body->hash, 0};
}

// `folder` may be NULL for the bundled gait. `name` is the body as the user would name it.
const SwimGait *swim_gait_load(Scope *scope, const SoftBody *body, const char *folder, const char *name,
                               Place named_at);
// Lengths a second.
double swim_gait_fastest(const SwimGait *gait);
// The speed at which it makes for a target unless it is told another.
static inline double swim_gait_cruise(const SwimGait *gait) {
    return 0.6 * swim_gait_fastest(gait);
}
