// The voluntary layer: it plans smooth moves to the effectors' goals, and gives each muscle a feedforward
// excitation and a setpoint. A slow loop shifts its aim until no error is left.
#pragma once

#include "control/voluntary/controller.h"

// How often the voluntary layer and the behaviours run, in seconds.
#define CONTROL_PERIOD 0.01

typedef enum { DRIVE_NETS, DRIVE_INVERSE_DYNAMICS, DRIVE_NONE } Drive;
extern const char *const DRIVE_NAMES[];

typedef struct {
    const Model *model;
    const Controller *controller;
    Drive drive;
    double period, lead, correction;
    Goal *goals;   // an effector: as given, within the workspace
    Goal *aims;    // what the planned posture makes of them
    Vec3 *offsets; // the correction
    Vec3 *errors;  // a ring of those on their way to it
    int delay_ticks, cursor;
    Plan *plan;
    Motion motion;
    double *shift; // the correction, in the dofs
    double *owed;  // speed that a new plan gains within the lead, which reading ahead has skipped
    double read_until;
    Posture *posture;
    Pose *setpoint;
    Paths *paths;
    Inverse *inverse;
    float *inputs, *outputs, *scratch;
} Voluntary;

Voluntary *voluntary_create(Scope *scope, const Model *model, const Controller *controller, Drive drive,
                            double period, double delay);
// Holds the rest pose, with the head's goal straight ahead and no other.
void voluntary_reset(Voluntary *voluntary);
// Plans a move that starts at `time`; a duration of 0 is the natural one. False if the goal is out of range,
// in which case the move goes as far as the body allows.
bool voluntary_aim(Voluntary *voluntary, int effector, Goal goal, double time, double duration);
// Senses the pose, and fills the command for the coming period.
void voluntary_tick(Voluntary *voluntary, const Pose *pose, double time, double tone, MotorCommand *command);
