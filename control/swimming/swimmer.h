// A soft body in a world, with its skill and its behaviour.
#pragma once

#include "control/behaviour/neighbours.h"
#include "control/swimming/habitat.h"
#include "control/swimming/swim.h"

enum { MOST_SHOALS = 100, MOST_SWIMMERS = 10000 };

// A mouth takes what is this near, in its own body's lengths.
#define GAPE 0.2

typedef struct {
    bool schools, courts, forages;
    bool hunts[MOST_SHOALS];
    double speed;                    // lengths a second, at which it cruises
    double hunger, libido;           // at the start, on average
    double hunger_time, libido_time; // s in which each rises from 0 to 1
} Habits;

// Swimmers of one body and the same habits.
typedef struct {
    const SoftBody *body;
    const Habits *habits; // NULL if they do only as they are told
    int first, count;     // among the world's swimmers
} Shoal;

typedef enum {
    SWIM_FREELY,    // by its habits; without any, it keeps still
    SWIM_OPEN_LOOP, // its owner sets the excitations
    SWIM_TWITCHES,
    SWIM_STROKE, // its fins alone hold it level
    SWIM_COURSE,
    SWIM_TO_POINT, // which it is told
    SWIM_TO_SIGHT  // a point or a thing, which it must see
} SwimOrderKind;

typedef struct {
    SwimOrderKind kind;
    const Twitches *twitches;
    Stroke stroke;
    double speed;   // m/s
    double heading; // rad
    Vec3 point;     // m; a course keeps its height
    int thing;      // or -1
    bool seen;      // and so `point` is where the target was last seen
    double given;   // s
    double reached; // s; 0 until then
} SwimOrder;

typedef enum {
    INTENT_WANDER,
    INTENT_SCHOOL,
    INTENT_FORAGE,
    INTENT_HUNT,
    INTENT_COURT,
    INTENT_FLEE,
    INTENTIONS
} Intention;
extern const char *const INTENTION_NAMES[];

typedef struct {
    double hunger, fear, libido; // from 0 to 1
    Intention intention;
    double since;       // s, when it chose that
    int focus;          // the morsel, the prey or the partner; or -1
    Vec3 focus_at;      // m, where that or a predator was last seen
    Vec3 focus_motion;  // m/s
    double focus_seen;  // s
    double rests_until; // s, after a hunt or a courtship that failed
    double together;    // s that it has spent beside its partner
    Vec3 whim;          // the direction of its wandering
    Random random;
} Mind;

typedef enum { SWIMMER_ALIVE, SWIMMER_EATEN, SWIMMER_DIVERGED } Fate;

typedef struct {
    int shoal;
    SoftBundle *bundle;
    int lane;
    const SwimGait *gait; // NULL if it only twitches, or has no nervous system
    SwimOrder order;
    SwimSenses senses;
    Swim swim;
    Mind mind;
    Vec3 way;     // where it means to go
    double speed; // m/s
    Fate fate;
    double fate_time; // s
    int meals, matings;
} Swimmer;

// What others can see of a swimmer. It is noted before any of them moves.
typedef struct {
    bool present, receptive;
    Vec3 centre, velocity, forward;
} Appearance;

// All that a swimmer's behaviour may read.
typedef struct {
    const Habitat *habitat;
    const Shoal *shoals;
    int shoal_count;
    const Appearance *appearances;
    const Neighbours *neighbours;
    double time; // s
    long glance; // counts the times that each has looked round
} Waters;

// Even ones are male.
static inline bool is_male(int swimmer) {
    return swimmer % 2 == 0;
}
