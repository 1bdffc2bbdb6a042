// From the effectors' goals to the posture in which the plan ends. All of these change only
// voluntary->posture.
#pragma once

#include "control/voluntary/voluntary.h"

// The looseness, in m²/rad, with which posture_adjust keeps a hand in its place.
#define TIGHT 1e-5

// A goal that the posture misses by more is out of range.
#define TURN_IN_RANGE (0.25 * DEGREE)
#define POINT_IN_RANGE 0.002 // m

Effectors effectors_with_goals(const Voluntary *voluntary, Effectors among);
// In radians for a head, and metres for a hand.
double placement_miss(const Voluntary *voluntary, const Goal *goal, int effector);
// Frees the joints that serve it alone from any pose or track.
void placement_unpin(Voluntary *voluntary, int effector);
void place_heads(Voluntary *voluntary);
// False if the muscles could not hold the posture. `newest` is the hand whose goal counts most, or -1.
bool place_hands(Voluntary *voluntary, int newest);
// A hand that strains after a goal which it cannot reach may be left inside something. This gets it clear
// where it is, or else nearer rest. It stays if nowhere is clear.
void placement_retreat(Posture *posture, int hand);
// Moves an arm out of whatever overlaps it, and keeps its goal if it can. Returns whether anything did.
bool placement_give_way(Voluntary *voluntary, int hand);
// Closes the loops, which the body must have, by the dofs that are not `kept`. The `hands` keep their places.
void placement_close_loops(Voluntary *voluntary, Effectors hands, const bool *kept);
