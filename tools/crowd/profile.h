// The ground along one person's way, as their own track gives it.
#pragma once

#include "base/vec.h"

typedef struct {
    Vec3 at;      // m
    double frame; // at which they get there
} ProfilePoint;

typedef struct {
    const ProfilePoint *points;
    int count; // 0 if the way is level
    int now;   // the latest that they have passed
} Profile;

// Fills `points`, which has room for `count`, from a place for each frame. Returns how many it needs.
int profile_from_path(const Vec3 *path, int count, double first_frame, ProfilePoint *points);
void profile_advance(Profile *profile, double frame);
// At the nearest place on the way, within some steps of the person; NAN if the way is level.
double profile_height(const Profile *profile, Vec3 near);
