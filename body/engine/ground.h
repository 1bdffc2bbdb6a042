// A flat ground, the setting of a body on it, and the forces that it gives.
#pragma once

#include "body/engine/island.h"

// A plane through the origin that rises toward +x by `slope` radians. With a NAN for `friction`, each
// collider keeps its own.
Solid ground_create(double slope, double friction);

static inline double ground_slope(const Solid *ground) {
    return atan2(-ground->frame.rotation.y.x, ground->frame.rotation.y.y);
}

// A plane of its own on the bone `ground`, or NULL.
const Collider *body_floor(const Body *body);
// The bone on the ground that carries the right foot; GROUND if there is none.
int body_foot_root(const Body *body);
// Whether the body has two feet, but is held in space by the bone that carries them.
bool body_can_be_set_free(const Body *body);
// Gives a bone that is fixed to the ground a free joint, whose origin rests at `rest`.
void body_free_root(Scope *scope, Body *body, int root, Vec3 rest);
// The same for the bone that carries the feet. It rests so high that its lowest collider touches the ground.
void body_set_free(Scope *scope, Body *body, const Solid *ground);

// How far the bones that go with the feet must rise, from these frames, for the lowest of their colliders to
// touch a plane that faces its y.
double rise_to_touch(const Body *body, const Frame *frames, Frame plane);

typedef enum { ON_RIGHT_FOOT, ON_LEFT_FOOT, ON_THE_REST, REACTION_PARTS } ReactionPart;

// The first floor that the body can meet, or NULL.
const Geom *simulation_floor(const Simulation *simulation);
// The floors' wrenches on it in the last step, about the world's origin.
void simulation_reactions(const Simulation *simulation, Spatial wrenches[REACTION_PARTS]);
// Where on a plane, which faces its frame's y, a wrench has no moment along that plane. The origin, if it
// does not press.
Vec3 centre_of_pressure(Spatial wrench, const Frame *plane);
