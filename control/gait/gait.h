// A kinematic gait: footsteps under a moving root, and the sway that they give the trunk. Lengths are those
// of the model, whatever the agent's height.
#pragma once

#include "base/random.h"
#include "base/spatial.h"
#include "control/gait/foothold.h"

// Sides are right, then left.
typedef struct {
    double leg;     // m, from hip to ankle
    Vec3 pivot;     // between the hips
    Vec3 stance[2]; // the ground under each ankle at rest
    FootShape foot;
} GaitShape;

// What someone does while they stand.
typedef enum { IDLE_SHIFT, IDLE_SWAY, IDLE_BREATH, IDLE_MOTIONS } IdleMotion;

// How one person differs from another.
typedef struct {
    double tempo;   // a small person's times are shorter by this factor
    double cadence; // times the usual, as are the next three
    double arm_swing;
    double sway;
    double lean;
    double width;                // of the steps, as a share of the stance's
    double toe_out;              // rad
    double head_start;           // steps that they gain as they set off
    double rates[IDLE_MOTIONS];  // rad/s
    double phases[IDLE_MOTIONS]; // rad
} WalkingStyle;

enum { SWING_KNOTS = 9 };

typedef struct {
    Footprint print;            // in the air, it is on its way from one to the next
    double swing;               // 0 while it is planted, and rises to 1 as it lands
    double height;              // m, of its last footprint
    double heel_rise;           // rad, as it left that
    Vec3 aim;                   // where it would land on level ground
    Footprint landing;          // near there
    double clears[SWING_KNOTS]; // m: at even times through its swing, the height of the ground that it is
                                // about to pass or has just passed
} GaitFoot;

// What follows the pace with a lag, so that the body does not jump.
typedef enum {
    EASED_STRIDE,  // m, the length of a step
    EASED_RUNNING, // from 0 to 1
    EASED_AHEAD,   // from 0 for a step sideways or back, to 1
    EASED_BOB,     // m, from the hips' highest to their lowest
    EASED_CROUCH,  // m, by which their highest is below rest
    EASED_CLIMB,   // from 0 on the level to 1 on stairs
    EASED
} Eased;

typedef struct {
    WalkingStyle style;
    GaitFoot feet[2];
    double phase;      // through the step, which ends as a foot lands
    double rate;       // steps a second, or 0 when standing
    int swings;        // the side that lands next
    double head_start; // what is left of the style's
    bool runs;
    bool grounded;          // whether the host's ground sets the root's height
    double level;           // m, of that ground under the hips
    double eased[EASED][2]; // smoothed once and twice
    double idle_time;       // s, for which it has been free to fidget
    bool idles;
} Gait;

// How the trunk moves. All is in the world, and `frame` takes it there from its place at rest.
typedef struct {
    Frame frame;
    Vec3 velocity, acceleration; // of the frame's origin
    Vec3 spin, angular_acceleration;
} TrunkMotion;

// A foot over its footprint, as far as its timing tells.
typedef struct {
    double over;              // m, from the footprint up to the ground that it must clear
    double lift;              // m, above that
    double pitch;             // rad, toes up: about the heel if positive, and else about the toes' joint
    double most_dorsiflexion; // rad
} FootPose;

// It has its style, but must still be stood.
Gait gait_create(Random random);
// Puts the feet under the root, and that on the ground.
void gait_stand(Gait *gait, const GaitShape *shape, const Terrain *terrain, Root *root);
// Moves the root on too.
void gait_advance(Gait *gait, const GaitShape *shape, const Terrain *terrain, Root *root, double seconds);
// As if it had walked up to the root at that one's velocity, and were at this phase of the step.
void gait_join(Gait *gait, const GaitShape *shape, const Terrain *terrain, const Root *root, int swings,
               double phase);
FootPose gait_foot(const Gait *gait, const GaitShape *shape, int side);
// At some hundredths of a second from the present.
TrunkMotion gait_trunk_motion(const Gait *gait, const GaitShape *shape, const Root *root, double later);
// The point `pivot` of the trunk at rest keeps its velocity, and the trunk its spin.
TrunkMotion trunk_taken_on(const TrunkMotion *motion, Vec3 pivot, double seconds);
// From -1 to 1 at an ordinary pace: how far forward the right arm is, and the left one back.
Jet gait_arm_swing(const Gait *gait, const GaitShape *shape, double later);
// For how many steps a foot stays down. Under 1, there is a flight.
double gait_stance_steps(const Gait *gait, const GaitShape *shape);
// How many steps after it lands a foot is under its hip.
double gait_landing_steps(const Gait *gait, const GaitShape *shape);
// In radians, toes up: as a foot lands, and when it has been down for `age` steps.
double gait_heel_strike(const Gait *gait, const GaitShape *shape);
double gait_planted_pitch(const Gait *gait, const GaitShape *shape, double age);

static inline double gait_eased(const Gait *gait, Eased which) {
    return gait->eased[which][1];
}
// About 1 at an ordinary pace.
static inline double gait_vigour(const Gait *gait, const GaitShape *shape) {
    double vigour = gait_eased(gait, EASED_STRIDE) / (0.85 * shape->leg);
    return vigour < 1.2 ? vigour : 1.2;
}

static inline Rigid trunk_move(const TrunkMotion *trunk) {
    return rigid_from_frame(&trunk->frame);
}
// As a motion about the world's origin.
static inline Spatial trunk_velocity(const TrunkMotion *trunk) {
    return (Spatial){trunk->spin, vec_sub(trunk->velocity, vec_cross(trunk->spin, trunk->frame.origin))};
}
