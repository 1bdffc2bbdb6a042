// A hand's move to a point, or to a thing that may be moving. All is in the body's axes.
#pragma once

#include "control/skills/skill.h"

typedef struct {
    int hand;
    int thing;         // that it keeps up with, or -1
    bool keeps_point;  // whether it keeps up with the next, as the body moves on its legs
    Vec3 point;        // m, in the world
    double duration;   // s, of a move that waits for an approach; 0 for the natural one
    Vec3 side;         // the direction from the thing's centre to where the hand meets it
    bool in_range;     // whether the hand could get there when it last aimed
    double arrival;    // s, when the first move ends
    Vec3 aimed_at;     // m
    double aimed_time; // s
} Reach;

// A duration of 0 is the natural one.
void reach_start(Reach *reach, const Senses *senses, const Commands *commands, Vec3 point, Vec3 velocity,
                 double duration);
// Aims again now and then, if the point has strayed.
void reach_keep_up(Reach *reach, const Senses *senses, const Commands *commands, Vec3 point, Vec3 velocity);
// Where the hand's point is when its sphere is `gap` from the thing's surface, on the reach's side. That is
// the centre of any thing but a solid sphere.
Vec3 reach_beside(const Reach *reach, const Commands *commands, const Thing *thing, double gap);
// Sets out for the side of a thing that faces the hand, and returns the point at which they would meet now.
Vec3 reach_for_thing(Reach *reach, const Senses *senses, const Commands *commands, int thing,
                     double duration);
void reach_tick(Reach *reach, const Senses *senses, const Commands *commands);

// It no longer keeps up with anything.
static inline void reach_forget(Reach *reach) {
    reach->thing = -1;
    reach->keeps_point = false;
}
