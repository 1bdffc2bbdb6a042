// A model as worlds use it: a body, the stand-ins for its levels of detail, and how to pose it without
// muscles.
#pragma once

#include "control/agent/agent.h"
#include "control/behaviour/bearing.h"
#include "control/world/figure.h"

#include <sinew/sinew.h>

enum { DETAILS = SINEW_DETAIL_UPPER_BODY + 1, SWING_JOINTS = 4 };

// The body whose muscles work at one level of detail.
typedef struct {
    const Model *model; // NULL if there is none
    const Controller *controller;
    HeadMap *head_map;            // or NULL
    int *dofs, *muscles;          // the whole body's for each of its own; the second may be -1
    int swing_dofs[SWING_JOINTS]; // as in the cast's
} Level;

typedef struct {
    const char *name;
    int size;
    const char **names;
} Channel;

typedef enum {
    CHANNEL_Q,
    CHANNEL_SPEED,
    CHANNEL_EXCITATION,
    CHANNEL_ACTIVATION,
    CHANNEL_FORCE,
    CHANNEL_EFFECTORS,
    CHANNEL_HEAD,
    CHANNEL_GAZE,
    CHANNEL_TARGET,
    CHANNEL_ROOT,
    CHANNEL_TONE,
    CHANNEL_DETAIL,
    CHANNEL_TIME,
    CHANNELS
} ChannelKind;

struct sinew_model {
    Scope *scope;
    const Model *model;
    uint64_t digest; // of the bodies and their nets
    Level levels[DETAILS];
    Figure figure;
    bool *bends[DETAILS]; // [bone_count]: whether its joint ever moves at that level
    int head;             // an effector, or -1
    Vec3 eyes;            // the place between them at rest
    double eye_range;     // 0 without eyes
    Channel channels[CHANNELS];
};
typedef sinew_model Cast;

Cast *cast_load(Scope *scope, const sinew_model_def *def);
// -1 if there is none.
int cast_channel(const Cast *cast, const char *name);
// How far each swinging joint is from rest, for a swing of gait_arm_swing.
Jet swing_angle(int joint, Jet swing, double vigour);
