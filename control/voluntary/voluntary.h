// The voluntary layer: it plans smooth moves to the effectors' goals, and gives each muscle a feedforward
// excitation and a setpoint. A slow loop shifts its aim until no error is left.
#pragma once

#include "body/skeleton/loops.h"
#include "control/voluntary/controller.h"
#include "control/voluntary/correction.h"
#include "control/voluntary/route.h"
#include "control/voluntary/steering.h"

// How often the voluntary layer and the behaviours run, in seconds.
#define CONTROL_PERIOD 0.01

typedef enum { DRIVE_NETS, DRIVE_INVERSE_DYNAMICS, DRIVE_NONE } Drive;
extern const char *const DRIVE_NAMES[];

typedef struct {
    const Model *model;
    const Controller *controller;
    Drive drive;
    double period;         // s
    double lead;           // s by which the feedforward reads ahead, to make up for the lag of activation
    const Pose *predicted; // the forward model's, or NULL if there is none
    Goal *goals;           // [effector_count]: as given, and unset if it has none
    Goal *aims;            // where the plan ends
    double eyes_share;     // rad by which the head may fall short of its goal, to spare the neck
    double *held;          // [effector_count]: the mass that it carries
    Posture *posture;      // in which the plan ends
    Router *router;        // of the hands' paths; NULL without hands
    Steering *steering;    // NULL unless a hand's limb has limits
    Plan *plan;
    Correction *correction;
    Motion motion;
    double *acceleration; // [dof_count], as planned for the period's start
    Pose *setpoint;
    LoopSolver *loops; // NULL without loops
    Paths *paths;
    Inverse *inverse; // NULL if neither the drive nor a hand needs it
    float *inputs, *outputs, *baseline, *scratch;
} Voluntary;

// `delay` is that of the poses that it is given. `shared`, unless it is NULL, serves for planning in place of
// an inverse model of its own.
Voluntary *voluntary_create(Scope *scope, const Model *model, const Controller *controller, Drive drive,
                            double period, double delay, Inverse *shared);
// Holds the rest pose, with no goals and no loads.
void voluntary_reset(Voluntary *voluntary);
// Fills the command for the period that starts at `time`. The pose is predicted for that period's end, or
// else is the present one, and is then sensed late.
void voluntary_tick(Voluntary *voluntary, const Pose *pose, double time, double bracing,
                    MotorCommand *command);

// Each of these plans a move that starts at `time`; a duration of 0 is the natural one. Joints that serve one
// effector follow whichever came last, its goal or a pose. Joints that several share stay where a pose put
// them.

// The trunk prefers to twist by this many radians to the left. It does so with the next turn or reach, but a
// turn leaves it to the hands if they have goals.
void voluntary_prefer_yaw(Voluntary *voluntary, int head, double yaw);
// These two are false if the goal is beyond the joints' ranges or the muscles' strength, or inside something.
// The move then goes as far as it can.
bool voluntary_turn(Voluntary *voluntary, int head, Mat3 turn, double eyes_share, double time,
                    double duration);
bool voluntary_reach(Voluntary *voluntary, int hand, Vec3 point, Obstacles obstacles, double time,
                     double duration);
// Drops the hand's goal, and returns its limb to rest.
void voluntary_release(Voluntary *voluntary, int hand, Obstacles obstacles, double time);
// `q` has a value a dof; NAN leaves one alone.
void voluntary_pose(Voluntary *voluntary, const double *q, double time, double duration);
// Blends into the track, and holds its last pose. The curves must outlast that.
void voluntary_track(Voluntary *voluntary, const Track *track, double time);

// Tells the feedforward of a load.
static inline void voluntary_carry(Voluntary *voluntary, int effector, double mass) {
    voluntary->held[effector] = mass;
}
// When the effector's own move ends. Joints that follow a pose or a track do not count.
double voluntary_arrival(const Voluntary *voluntary, int effector);
