// The way round each kind of wrap object, and the ramps that stand in for the jumps in OpenSim's lengths.
#pragma once

#include "body/muscle/wrap.h"

// What a shape finds beside its detour.
typedef struct {
    Detour detour;
    bool has_slopes; // if not, they must be taken by differences
    double tie;      // m that the stretch may move before the path changes sides; INFINITY if it cannot
    Vec3 plane;      // for Obstacle's `plane`; set only by an ellipsoid
} Route;

// Each takes the ends in the wrap's frame. `arc` may be NULL.
void route_round_cylinder(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc);
void route_round_sphere(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc);
void route_round_ellipsoid(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc);
void route_through_torus(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc);

// Where OpenSim's length jumps, ours follows a ramp, which loses this many metres for each metre that the
// stretch moves. The moment arm on a ramp is far from OpenSim's at any slope, so the ramp is short.
static const double RAMP_SLOPE = 8;

// Keeps `share` of the route, and takes the rest from `other`, which is NULL for the straight line.
void route_blend(Route *route, const Detour *other, double share, const Vec3 ends[2], Vec3 *arc);
// A ramp that ends on `other`, if that is shorter, once the stretch has moved `distance` m more.
void route_ramp(Route *route, const Detour *other, double distance, const Vec3 ends[2], Vec3 *arc);
// A ramp down to the straight line, which began `distance` m ago.
void route_drop(Route *route, double distance, const Vec3 ends[2], Vec3 *arc);
// The same for an end that has sunk `depth` m into the object. It is over well before the centre.
void route_sink(Route *route, double depth, double radius, const Vec3 ends[2], Vec3 *arc);
// Takes a route and its arc out of the frame in which they were found.
void route_place(Route *route, const Frame *frame, Vec3 *arc);
