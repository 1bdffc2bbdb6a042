// Inverse dynamics with contact, as one linear least squares. The unknowns are the steered dofs'
// accelerations, and a force and a twist under each foot. The root's equations of motion are its heaviest
// rows, so the answer needs no force there. Tasks are the other rows, and each has a weight for a unit of its
// error.
#pragma once

#include "body/skeleton/dynamics.h"
#include "control/locomotion/biped.h"

enum { FOOT_UNKNOWNS = 4, MOST_UNKNOWNS = MOST_STEERED + 2 * FOOT_UNKNOWNS };

typedef struct {
    double at[MOST_UNKNOWNS];
} Coefficients;

typedef struct {
    const Biped *biped;
    const Pose *pose;
    Dynamics *dynamics;
    Loads *loads;
    double mass;           // kg, with what is held
    Vec3 centre, velocity; // of that mass
    double *bias;          // [dof_count], N·m: the torque with every unknown at zero
    Coefficients *torques; // [dof_count]: what the unknowns add, for the root and the muscle groups
    int size;
    Coefficients normal[MOST_UNKNOWNS], right; // the normal equations' lower triangle, and their right side
    Coefficients answer;
} WholeBody;

// `held` has the mass at each effector, and stays the caller's.
WholeBody *whole_body_create(Scope *scope, const Biped *biped, double *held);
// Starts with no tasks. `carried` is [dof_count], and has the accelerations that are planned elsewhere.
void whole_body_begin(WholeBody *body, const Pose *pose, const double *carried);
// Puts each foot's force at its centre of pressure, and adds the root's equations.
void whole_body_press(WholeBody *body, const Vec3 centres[2]);

// Of a point that moves with the bone, in m/s².
void task_point(WholeBody *body, int bone, Vec3 point, Vec3 acceleration, double weight);
// About a unit axis, in rad/s².
void task_turn(WholeBody *body, int bone, Vec3 axis, double acceleration, double weight);
// These two do nothing for a joint that the leg lacks. The second is for a weighted mean of two joints.
void task_joint(WholeBody *body, JointAngle joint, double acceleration, double weight);
void task_joints(WholeBody *body, const JointAngle joints[2], double first_share, double acceleration,
                 double weight);
void task_torque(WholeBody *body, int dof, double torque, double weight);
// Forces are over the body's mass. The sum of each foot's along its own direction is to have a value.
void task_forces(WholeBody *body, Vec3 right, Vec3 left, double value, double weight);
void task_force(WholeBody *body, int side, Vec3 direction, double value, double weight);
void task_no_twist(WholeBody *body, int side, double weight);

// Tasks may be added after it, and solved again.
void whole_body_solve(WholeBody *body);
double whole_body_torque(const WholeBody *body, int dof);
Spatial whole_body_root_acceleration(const WholeBody *body);

static inline double whole_body_acceleration(const WholeBody *body, int dof) {
    return body->biped->column[dof] < 0 ? 0 : body->answer.at[body->biped->column[dof]];
}
static inline Vec3 whole_body_force(const WholeBody *body, int side) {
    return vec_from(&body->answer.at[body->biped->steered_count + FOOT_UNKNOWNS * side]);
}

DECLARE_KERNEL(add_task_row, WholeBody *body, const Coefficients *row, double value, double weight);
