// Looking at a point: the eyes go first, and the head follows until it faces the point.
#pragma once

#include "control/behaviour/eyes.h"

typedef struct {
    Voluntary *voluntary;
    Eyes *eyes;
    int head;
    bool looking;  // else the eyes look where the head is going
    bool in_range; // whether the head could face the target when it last aimed
    Vec3 target;   // whoever set it may keep moving it
    Vec3 aimed_at;
    double aimed_time;
} Gaze;

Gaze *gaze_create(Scope *scope, Voluntary *voluntary);
void gaze_reset(Gaze *gaze);
// A duration of 0 is the natural one. Both return whether the head can get there.
bool gaze_look_at(Gaze *gaze, const Pose *pose, Vec3 target, double time, double duration);
bool gaze_turn_head(Gaze *gaze, const Pose *pose, Mat3 turn, double time, double duration);
void gaze_tick(Gaze *gaze, const Pose *pose, double time);
