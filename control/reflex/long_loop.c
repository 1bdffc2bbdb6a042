#include "control/reflex/long_loop.h"

// The gain on acceleration rings at about 2 for each period of the lag of activation, so it has the first of
// these for each, up to the second. It would shake a limb that strains, so it grows with the plan's speed, up
// to the third, in rad/s.
static const double GAIN_A_PERIOD = 1.4, MOST_GAIN = 2, HURRY = 2;
// It multiplies the damping too, which rings above this many times that at full tone.
static const double MOST_DAMPING = 1.16;
// A load magnifies each error of the mass matrix, and so uses up that margin. This many kilograms halve the
// gain.
static const double HALVING_LOAD = 4;

LongLoop *long_loop_create(Scope *scope, const Musculature *musculature, double *held, double period) {
    const Skeleton *skeleton = musculature->skeleton;
    int dofs = skeleton->dof_count;
    LongLoop *loop = NEW(scope, LongLoop, 1);
    *loop = (LongLoop){.period = period,
                       .zeros = NEW(scope, Spatial, skeleton->bone_count),
                       .dynamics = dynamics_create(scope, skeleton),
                       .loads = loads_create(scope, skeleton),
                       .acceleration = NEW(scope, double, dofs),
                       .torque = NEW(scope, double, dofs),
                       .shortfall = NEW(scope, float, dofs),
                       .multipliers = NEW(scope, float, dofs),
                       .last_multipliers = NEW(scope, float, dofs),
                       .step_sizes = NEW(scope, float, dofs),
                       .sums = NEW(scope, Lanes, dofs),
                       .bounds = NEW(scope, Lanes, 2 * musculature->block_count)};
    loop->loads->held = held;
    loop->shares = scope_alloc(scope, (size_t)dofs, sizeof *loop->shares);
    for (int d = 0; d < dofs; d++)
        loop->shares[d].stiffness = loop->shares[d].damping = 1;
    return loop;
}

// A tense limb's own stiffness does the same job.
static double acceleration_gain(const LongLoop *loop, const Pose *setpoint, const Reflex *reflex) {
    double fastest = 0, heaviest = 0;
    for (int d = 0; d < setpoint->skeleton->dof_count; d++)
        fastest = fmax(fastest, fabs(setpoint->speed[d]));
    for (int e = 0; e < setpoint->skeleton->body->effector_names.count; e++)
        heaviest = fmax(heaviest, loop->loads->held[e]);
    double most = fmin(MOST_GAIN, MOST_DAMPING * loop->braced_damping / loop->damping - 1);
    return fmin(GAIN_A_PERIOD * reflex->lag / loop->period, most) * fmin(1, fastest / HURRY) *
           (1 - reflex_bracing(reflex)) / (1 + heaviest / HALVING_LOAD);
}

// The mass matrix at this pose, times the loop's accelerations.
static void find_torque(LongLoop *loop, const Pose *pose, Vec3 gravity, double *torque) {
    Pose still = *pose;
    still.velocities = still.biases = loop->zeros;
    inverse_dynamics(loop->dynamics, &still, loop->acceleration, gravity, loop->loads, torque);
}

// Under a load, the mass matrix changes much with the pose. The errors of speed and acceleration take the
// predicted one, or they would chatter. Those of position take the setpoint's, which keeps them linear.
void long_loop_act(LongLoop *loop, const Pose *setpoint, const double *planned, const ForwardModel *model,
                   Reflex *reflex) {
    const Simulation *predicted = model->simulation;
    int dofs = setpoint->skeleton->dof_count;
    double damping = lerp(loop->damping, loop->braced_damping, reflex_bracing(reflex)),
           gain = acceleration_gain(loop, setpoint, reflex), restoring[MOST_COORDINATES];
    for (int d = 0; d < dofs; d++)
        loop->acceleration[d] = loop->shares[d].stiffness * (1 + gain) * square(damping / 2) *
                                (setpoint->q[d] - predicted->pose->q[d]);
    find_torque(loop, setpoint, loop->tilt, restoring);
    for (int d = 0; d < dofs; d++) {
        double own = (predicted->last_change[d] - model->unexplained[d]) / loop->period;
        loop->acceleration[d] = loop->shares[d].damping *
                                ((1 + gain) * damping * (setpoint->speed[d] - predicted->pose->speed[d]) +
                                 gain * (planned[d] - own));
    }
    find_torque(loop, predicted->pose, vec3(0, 0, 0), loop->torque);
    for (int d = 0; d < dofs; d++)
        loop->torque[d] += restoring[d];
    PICK_KERNEL(share_torque)(loop, predicted->muscles, reflex);
}
