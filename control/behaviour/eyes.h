// Saccades, smooth pursuit and the vestibulo-ocular reflex. The eyes are kinematic: they have no muscles, and
// follow measured speeds and delays. They rest looking along +x.
#pragma once

#include "control/voluntary/voluntary.h"

enum { RETINAL_TICKS = 10 }; // what the retina reports is this many control periods old

typedef struct {
    const Body *body;
    Vec3 seen[RETINAL_TICKS + 2]; // the target's latest positions, newest first
    Vec3 position, velocity;      // the target's present ones, as estimated from those
    Vec3 direction;               // of the gaze that is commanded, in the world
    Vec3 saccade_from;
    double saccade_start, saccade_duration;
    Mat3 sensed_turn; // of the head, a period ago
    Vec3 sensed_spin;
    Mat3 *in_head; // an eye: its turn within the head
} Eyes;

Eyes *eyes_create(Scope *scope, const Body *body);
void eyes_reset(Eyes *eyes);
// Starts a saccade to a new target.
void eyes_shift(Eyes *eyes, const Pose *pose, Vec3 target, double time);
void eyes_tick(Eyes *eyes, const Pose *pose, Vec3 target, double time, double period);

// Midway between the eyes, or the head's own point if there are none.
Vec3 eyes_centre(const Body *body, const Pose *pose);
// An eye's turn from rest, in world axes.
Mat3 eyes_turn(const Eyes *eyes, const Pose *pose, int eye);
// The largest angle between an eye's line of sight, or the head's if there are none, and the target.
double eyes_error(const Eyes *eyes, const Pose *pose, Vec3 target);
// The yaw and pitch that turn +x to a direction.
Mat3 facing(Vec3 direction);
