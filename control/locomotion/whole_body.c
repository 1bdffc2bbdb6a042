#include "control/locomotion/whole_body.h"

#include "base/least_squares.h"

#include <string.h>

// The weights of a newton and of a newton metre that would be needed at the root, and of any acceleration.
static const double ROOT_FORCE = 0.5, ROOT_MOMENT = 2, STILLNESS = 0.01;

WholeBody *whole_body_create(Scope *scope, const Biped *biped, double *held) {
    const Skeleton *skeleton = biped->model->skeleton;
    WholeBody *body = NEW(scope, WholeBody, 1);
    *body = (WholeBody){.biped = biped,
                        .dynamics = dynamics_create(scope, skeleton),
                        .loads = loads_create(scope, skeleton),
                        .bias = NEW(scope, double, skeleton->dof_count),
                        .torques = NEW(scope, Coefficients, skeleton->dof_count),
                        .size = biped->steered_count + 2 * FOOT_UNKNOWNS};
    body->loads->held = held;
    return body;
}

// Springs and dampers count, but stops do not: a plan that leant on one would chatter.
static void add_springs(WholeBody *body) {
    const Pose *pose = body->pose;
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(pose->skeleton, d);
        body->loads->torques[d] = body->biped->column[d] < 0
                                      ? 0
                                      : c->stiffness * (c->rest - pose->q[d]) - c->damping * pose->speed[d];
    }
}

// Each bone's inertia becomes that of all that it carries.
static void gather_inertias(WholeBody *body) {
    const Pose *pose = body->pose;
    const Bone *bones = pose->skeleton->body->bones;
    Inertia *inertias = body->dynamics->inertias;
    int pelvis = body->biped->pelvis;
    Vec3 momentum = {0};
    for (int b = pelvis; b < pose->skeleton->bone_count; b++)
        momentum = vec_add(momentum, inertia_apply(&inertias[b], pose->velocities[b]).linear);
    for (int b = pose->skeleton->bone_count - 1; b > pelvis; b--)
        if (bones[b].parent != GROUND)
            inertias[bones[b].parent] = inertia_add(&inertias[bones[b].parent], &inertias[b]);
    body->mass = inertias[pelvis].mass;
    body->centre = vec_scale(inertias[pelvis].moment, 1 / body->mass);
    body->velocity = vec_scale(momentum, 1 / body->mass);
}

// The mass matrix, by the composite rigid body algorithm.
static void fill_mass_matrix(WholeBody *body) {
    const Pose *pose = body->pose;
    const Mobility *mobilities = pose->skeleton->mobilities;
    const int *column = body->biped->column;
    for (int m = 0; m < pose->skeleton->mobility_count; m++) {
        int own = mobilities[m].dof;
        if (column[own] < 0)
            continue;
        Spatial momentum = inertia_apply(&body->dynamics->inertias[mobilities[m].bone], pose->motions[m]);
        for (int above = m; above >= 0; above = mobilities[above].parent) {
            int other = mobilities[above].dof;
            double term = spatial_dot(pose->motions[above], momentum);
            body->torques[other].at[column[own]] += term;
            if (above != m && column[other] >= 0)
                body->torques[own].at[column[other]] += term;
        }
    }
}

void whole_body_begin(WholeBody *body, const Pose *pose, const double *carried) {
    const Biped *biped = body->biped;
    body->pose = pose;
    memset(body->normal, 0, sizeof body->normal);
    body->right = (Coefficients){0};
    for (int i = 0; i < body->size; i++)
        body->normal[i].at[i] = square(STILLNESS);
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        if (biped->is_root[d])
            body->torques[d] = (Coefficients){0};
    for (const MuscleGroup *group = biped->groups; group < biped->groups + MUSCLE_GROUPS; group++)
        for (int i = 0; i < group->dof_count; i++)
            body->torques[group->dofs[i]] = (Coefficients){0};
    add_springs(body);
    inverse_dynamics(body->dynamics, pose, carried, pose->skeleton->body->gravity, body->loads, body->bias);
    gather_inertias(body);
    fill_mass_matrix(body);
}

static void add_row(WholeBody *body, const Coefficients *row, double value, double weight) {
    PICK_KERNEL(add_task_row)(body, row, value, weight);
}

static int foot_column(const WholeBody *body, int side) {
    return body->biped->steered_count + FOOT_UNKNOWNS * side;
}

void whole_body_press(WholeBody *body, const Vec3 centres[2]) {
    const Pose *pose = body->pose;
    const Skeleton *skeleton = pose->skeleton;
    for (int side = 0; side < 2; side++)
        for (int m = skeleton->links[body->biped->legs[side].foot].last_mobility; m >= 0;
             m = skeleton->mobilities[m].parent) {
            double *row = &body->torques[skeleton->mobilities[m].dof].at[foot_column(body, side)];
            Vec3 velocity = velocity_at(pose->motions[m], centres[side]);
            for (int i = 0; i < 3; i++)
                row[i] -= body->mass * vec_at(velocity, i);
            row[3] -= pose->motions[m].angular.y;
        }
    for (int d = 0; d < skeleton->dof_count; d++)
        if (body->biped->is_root[d])
            task_torque(body, d, 0, skeleton_coordinate(skeleton, d)->slides ? ROOT_FORCE : ROOT_MOMENT);
}

// The bone's acceleration is to have this power on a unit wrench.
static void task_motion(WholeBody *body, int bone, Spatial wrench, double value, double weight) {
    const Pose *pose = body->pose;
    const Mobility *mobilities = pose->skeleton->mobilities;
    Coefficients row = {0};
    for (int m = pose->skeleton->links[bone].last_mobility; m >= 0; m = mobilities[m].parent)
        if (body->biped->column[mobilities[m].dof] >= 0)
            row.at[body->biped->column[mobilities[m].dof]] += spatial_dot(pose->motions[m], wrench);
    add_row(body, &row, value - spatial_dot(pose->biases[bone], wrench), weight);
}

void task_point(WholeBody *body, int bone, Vec3 point, Vec3 acceleration, double weight) {
    Spatial velocity = body->pose->velocities[bone];
    Vec3 spatial = vec_sub(acceleration, vec_cross(velocity.angular, velocity_at(velocity, point)));
    for (int i = 0; i < 3; i++)
        task_motion(body, bone, wrench_at(point, vec_axis(i)), vec_at(spatial, i), weight);
}

void task_turn(WholeBody *body, int bone, Vec3 axis, double acceleration, double weight) {
    task_motion(body, bone, (Spatial){.angular = axis}, acceleration, weight);
}

static void task_unknown(WholeBody *body, int column, double value, double weight) {
    body->normal[column].at[column] += weight * weight;
    body->right.at[column] += weight * weight * value;
}

void task_joint(WholeBody *body, JointAngle joint, double acceleration, double weight) {
    if (joint.dof >= 0)
        task_unknown(body, body->biped->column[joint.dof], joint.sign * acceleration, weight);
}

void task_joints(WholeBody *body, const JointAngle joints[2], double first_share, double acceleration,
                 double weight) {
    Coefficients row = {0};
    for (int i = 0; i < 2; i++)
        row.at[body->biped->column[joints[i].dof]] = joints[i].sign * (i ? 1 - first_share : first_share);
    add_row(body, &row, acceleration, weight);
}

void task_torque(WholeBody *body, int dof, double torque, double weight) {
    add_row(body, &body->torques[dof], torque - body->bias[dof], weight);
}

void task_forces(WholeBody *body, Vec3 right, Vec3 left, double value, double weight) {
    Coefficients row = {0};
    for (int i = 0; i < 3; i++) {
        row.at[foot_column(body, 0) + i] = vec_at(right, i);
        row.at[foot_column(body, 1) + i] = vec_at(left, i);
    }
    add_row(body, &row, value, weight);
}

void task_force(WholeBody *body, int side, Vec3 direction, double value, double weight) {
    const Vec3 none = {0};
    task_forces(body, side ? none : direction, side ? direction : none, value, weight);
}

void task_no_twist(WholeBody *body, int side, double weight) {
    task_unknown(body, foot_column(body, side) + 3, 0, weight);
}

// The equations are positive definite unless the pose is not finite.
void whole_body_solve(WholeBody *body) {
    double matrix[MOST_UNKNOWNS * MOST_UNKNOWNS];
    for (int i = 0; i < body->size; i++)
        memcpy(&matrix[i * body->size], body->normal[i].at, sizeof(double) * (size_t)(i + 1));
    body->answer = body->right;
    if (!cholesky_solve(matrix, body->answer.at, body->size))
        body->answer = (Coefficients){0};
}

double whole_body_torque(const WholeBody *body, int dof) {
    double torque = body->bias[dof];
    for (int i = 0; i < body->size; i++)
        torque += body->torques[dof].at[i] * body->answer.at[i];
    return torque;
}

Spatial whole_body_root_acceleration(const WholeBody *body) {
    const Skeleton *skeleton = body->pose->skeleton;
    const Link *link = &skeleton->links[body->biped->pelvis];
    Spatial sum = {0};
    for (int m = link->first_mobility; m < link->first_mobility + link->mobility_count; m++)
        sum = spatial_step(sum, body->pose->motions[m],
                           whole_body_acceleration(body, skeleton->mobilities[m].dof));
    return sum;
}
