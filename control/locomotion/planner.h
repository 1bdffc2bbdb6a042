// The gait planner: when to stand, and when and where to step. It watches the capture point, which is where a
// foot would have to press to bring the body to rest: the centre of mass, plus its velocity over ω = √(g /
// h).
#pragma once

#include "control/locomotion/estimate.h"
#include "control/locomotion/whole_body.h"

#define CROUCHED_KNEE (105 * DEGREE)
#define CROUCHED_LEAN (45 * DEGREE)
#define FASTEST_WALK 1.8     // m/s
#define FASTEST_BACKWARD 0.5 // m/s
#define FASTEST_SIDESTEP 0.4 // m/s

typedef enum {
    GAIT_STANDING,
    GAIT_SHIFTING, // its weight onto one foot, to start
    GAIT_DOUBLE_SUPPORT,
    GAIT_SWING,
    GAIT_FALLEN, // in this and the next, the planner has given up the legs
    GAIT_SEATED,
    GAIT_PHASES
} GaitPhase;

typedef struct {
    Vec3 velocity; // m/s: x along the way that it faces, and z to the right of that
    double facing; // rad to the left of the body's +x
    double crouch; // from 0 to 1, while it stands
    // One who must change speed within a step or two also shifts its footfalls, and pushes off as if it had
    // this much more speed.
    Vec3 foot_shift; // m
    double excess;   // m/s
} GaitGoal;

typedef struct {
    GaitPhase phase;
    int stance;      // the side that bears the weight, or is taking it
    int steps;       // since it last stood
    bool stays;      // in the coming period, even if its capture point has left its soles
    double time;     // s since the phase began
    double progress; // through double support or the swing, from 0 to 1
    double duration; // s of double support
    double push;     // weights on the trailing foot as that began
    double alarm;    // from 0 to 1: how far it has the style of recovery
    double hurry;    // the factor by which the step is quickened
    GaitGoal now;    // which follows the goal as fast as it safely can
    double lean;     // rad by which the pelvis is to lean forward
    double turning;  // rad/s
    struct {
        Vec3 excess; // m gone beyond the plan
        double time; // s
    } strides[2];    // in this step and the last
    Vec3 centre; // m, of mass, in the last period; its travel has none of the bias of a predicted velocity
    Vec3 foot_shift;            // m, the integral of the speed's error
    Vec3 pressure_shift;        // m, the integral of a standing body's error
    Vec3 swing, swing_velocity; // where the swinging ankle should be
} GaitPlan;

// How the voluntary layer means the trunk to be turned from upright, and to spin, in the pelvis's axes.
typedef struct {
    Mat3 turn;
    Vec3 spin;
} TrunkBend;

// What the planner and the tasks work from in one period.
typedef struct {
    const Biped *biped;
    const GaitTuning *tuning;
    const Estimate *estimate;
    const Foot *feet;
    WholeBody *body;
    TrunkBend bend;
    double period;  // s
    double gravity; // m/s²
    double omega;   // 1/s
    // The planner sets the rest.
    GaitStyle style;
    Mat3 axes;     // x is the way that it faces
    Vec3 capture;  // m
    Vec3 escape;   // m from the stance ankle to the capture point, in those axes
    Vec3 excess;   // m/s beyond the planned velocity, in those axes
    double uphill; // the ground's slope along x
} GaitView;

// Moves the plan on by a period.
void planner_advance(GaitPlan *plan, const GaitGoal *goal, GaitView *view);
// Whether a body whose centre of mass is so many metres above the ground has fallen.
bool gait_is_too_low(const GaitPlan *plan, const Biped *biped, double height);

static inline bool gait_has_legs(const GaitPlan *plan) {
    return plan->phase < GAIT_FALLEN;
}
static inline bool gait_is_stepping(const GaitPlan *plan) {
    return plan->phase == GAIT_DOUBLE_SUPPORT || plan->phase == GAIT_SWING;
}
