// A body's place on the ground. A host gives it now and then, and the body follows with a continuous
// acceleration, which a host's own differences would not have.
#pragma once

#include "base/function.h"
#include "base/rigid.h"

enum { HEADING = 3, ROOT_VALUES }; // after x, y and z

typedef struct {
    Jet now[ROOT_VALUES];
    double lead[ROOT_VALUES]; // moves steadily to the goal, and `now` follows it
    double goal[ROOT_VALUES];
    double since_goal; // seconds since the last goal was given
    double time_left;  // to reach it; negative until the next step's length is known
} Root;

Root root_at(const double place[ROOT_VALUES]);
// Whether nobody could have run to the new goal by the end of a step this long. `scale` is the world's metres
// in one of the root's.
bool root_has_jumped(const Root *root, double frame, double scale);
// The same place, in units that are 1 / `factor` as long.
Root root_scaled(Root root, double factor);
void root_aim(Root *root, const double place[ROOT_VALUES]);
// Follows root_aim, with the length of the whole step.
void root_schedule(Root *root, double frame);
void root_advance(Root *root, double seconds);
// One value of a position, after following a lead that moves steadily.
Jet root_follow(Jet now, double lead, double speed, double seconds);

static inline Vec3 root_position(const Root *root) {
    return vec3(root->now[0].value, root->now[1].value, root->now[2].value);
}
static inline Vec3 root_velocity(const Root *root) {
    return vec3(root->now[0].slope, root->now[1].slope, root->now[2].slope);
}
static inline Vec3 heading_direction(double heading) {
    return vec3(cos(heading), 0, -sin(heading));
}
static inline Frame root_frame(const Root *root) {
    return (Frame){rotation_about(vec_axis(1), root->now[HEADING].value), root_position(root)};
}
