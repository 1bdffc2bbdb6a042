// What swimmers live in: the water, a tank's walls, the world's solid things, and food.
#pragma once

#include "base/random.h"
#include "body/model/separation.h"
#include "body/soft/soft_bundle.h"
#include "control/environment/environment.h"

enum { WALLS = 6, MOST_OBSTACLES = WALLS + MOST_THINGS, MOST_MORSELS = 256 };

typedef struct {
    Vec3 at;        // m
    double appears; // s
} Morsel;

// A morsel that is eaten comes again elsewhere.
typedef struct {
    int count;
    Vec3 centre, reach; // m, of the box in which they appear
    double margin;      // m that they keep from walls and things
    double delay;       // s
} Feeding;

typedef struct {
    bool vacuum;
    Vec3 tank; // m, its half sizes round the origin; 0 for open water
    Feeding feeding;
    Morsel morsels[MOST_MORSELS];
    Random random;
    const Environment *environment;
    PlacedCollider obstacles[MOST_OBSTACLES]; // the walls, and then the things that are there now
    int obstacle_count, wall_count;
} Habitat;

// Lists the obstacles at this time.
void habitat_update(Habitat *habitat, double time);
// Moves a morsel to a new place, in which it appears at this time.
void habitat_strew(Habitat *habitat, int morsel, double time);
// From an obstacle's surface, with the way out of it.
Separation habitat_separation(const Habitat *habitat, int obstacle, Vec3 point);
// From the nearest; infinite if there is none, and negative inside one.
double habitat_clearance(const Habitat *habitat, Vec3 point);
// The point of a thing that is nearest, just outside any surface that it has.
Vec3 habitat_near_side(const Habitat *habitat, int thing, Vec3 position, Vec3 from);
// Whether a thing stands between the points.
bool habitat_hides(const Habitat *habitat, Vec3 from, Vec3 to);
// Gives a lane's masses the planes of the obstacles that they might meet within `time`. The bundle's barriers
// must have been cleared.
void habitat_bar(const Habitat *habitat, SoftBundle *bundle, int lane, double time);
