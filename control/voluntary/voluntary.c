#include "control/voluntary/voluntary.h"

#include "control/voluntary/placement.h"

#include <string.h>

const char *const DRIVE_NAMES[] = {"nets", "inverse-dynamics", "none", NULL};

// With no feedforward, tone is the same excitation for every muscle.
static const float BLIND_BRACING = 0.5f;

static void size_net_buffers(Scope *scope, Voluntary *voluntary) {
    int inputs = 0, outputs = 0, scratch = 0;
    for (int r = 0; r < voluntary->controller->region_count; r++) {
        const Region *region = &voluntary->controller->regions[r];
        inputs = max_int(inputs, region_net_inputs(region, NET_MOVEMENT));
        outputs = max_int(outputs, lane_padded(region->muscle_count));
        for (int kind = 0; kind < NET_KINDS; kind++)
            scratch = max_int(scratch, net_scratch_size(region->nets[kind]));
    }
    voluntary->inputs = NEW(scope, float, inputs);
    voluntary->outputs = NEW(scope, float, outputs);
    voluntary->baseline = NEW(scope, float, outputs);
    voluntary->scratch = NEW(scope, float, scratch);
}

Voluntary *voluntary_create(Scope *scope, const Model *model, const Controller *controller, Drive drive,
                            double period, double delay, Inverse *shared) {
    int effectors = model->body->effector_names.count, dofs = model->skeleton->dof_count;
    Voluntary *voluntary = NEW(scope, Voluntary, 1);
    *voluntary = (Voluntary){.model = model,
                             .controller = controller,
                             .drive = drive,
                             .period = period,
                             .goals = NEW(scope, Goal, effectors),
                             .aims = NEW(scope, Goal, effectors),
                             .held = NEW(scope, double, effectors),
                             .posture = posture_create(scope, model->skeleton, controller->workspace.limbs),
                             .steering = steering_of_hands(scope, &controller->workspace, model),
                             .plan = plan_create(scope, dofs),
                             .motion = motion_create(scope, dofs),
                             .acceleration = NEW(scope, double, dofs),
                             .setpoint = pose_create(scope, model->skeleton),
                             .loops = loop_solver_create(scope, model->skeleton),
                             .paths = paths_create(scope, model->musculature),
                             .inverse = drive == DRIVE_INVERSE_DYNAMICS || (model->limbs->hands && !shared)
                                            ? inverse_create(scope, model, controller->workspace.shares)
                                            : shared};
    voluntary->correction = correction_create(scope, voluntary->posture, (int)lround(delay / period));
    posture_share(voluntary->posture, controller->workspace.shares);
    voluntary->posture->clearance = clearance_create(scope, model->skeleton, model->limbs);
    if (voluntary->posture->clearance) {
        Posture *scratch = posture_create(scope, model->skeleton, controller->workspace.limbs);
        scratch->clearance = voluntary->posture->clearance;
        scratch->pinned = voluntary->posture->pinned;
        posture_share(scratch, controller->workspace.shares);
        voluntary->router = router_create(scope, scratch);
    }
    size_net_buffers(scope, voluntary);
    return voluntary;
}

void voluntary_reset(Voluntary *voluntary) {
    const Skeleton *skeleton = voluntary->model->skeleton;
    plan_hold(voluntary->plan, skeleton->rest);
    pose_set(voluntary->setpoint, skeleton->rest, NULL);
    pose_set(voluntary->posture->pose, skeleton->rest, NULL);
    for (int e = 0; e < skeleton->body->effector_names.count; e++) {
        voluntary->aims[e] = goal_at(voluntary->setpoint, e);
        voluntary->goals[e].set = false;
        voluntary->held[e] = 0;
    }
    for (int d = 0; d < skeleton->dof_count; d++)
        voluntary->posture->pinned[d] = skeleton_floats(skeleton, d);
    memset(voluntary->posture->preferred, 0,
           sizeof(double) * (size_t)voluntary->posture->limbs->postural_count);
    correction_reset(voluntary->correction, voluntary->posture);
}

static void read_plan(Voluntary *voluntary, double time) {
    plan_at(voluntary->plan, time, &voluntary->motion);
    for (int d = 0; d < voluntary->plan->count; d++)
        voluntary->motion.q[d] += voluntary->correction->shift[d];
    motion_close_loops(&voluntary->motion, voluntary->loops);
}

// Outputs are clipped to the bounds that the samples had. A floor of zero would sink every blend with tone.
static void run_posture_net(Voluntary *voluntary, const Region *region, NetKind kind, float *out) {
    const HillBlock *blocks = voluntary->model->musculature->blocks;
    PICK_KERNEL(net_run)(region->nets[kind], voluntary->inputs, voluntary->outputs, voluntary->scratch);
    for (int i = 0; i < region->muscle_count; i++) {
        int m = region->muscles[i];
        float value = voluntary->outputs[i], least = blocks[m / LANES].least_activation[m % LANES];
        out[m] = value < least ? least : value > 1 ? 1 : value;
    }
}

// What the net gives for no motion is its own error, and is taken away.
static void run_movement_net(Voluntary *voluntary, const Region *region, float *out) {
    const Net *net = region->nets[NET_MOVEMENT];
    float *rates = &voluntary->inputs[region_net_inputs(region, NET_POSE)];
    bool moving = false;
    for (int i = 0; i < 2 * region->input_count; i++)
        moving |= rates[i] != 0;
    if (moving) {
        PICK_KERNEL(net_run)(net, voluntary->inputs, voluntary->outputs, voluntary->scratch);
        memset(rates, 0, 2 * sizeof(float) * (size_t)region->input_count);
        PICK_KERNEL(net_run)(net, voluntary->inputs, voluntary->baseline, voluntary->scratch);
    }
    for (int i = 0; i < region->muscle_count; i++)
        out[region->muscles[i]] = moving ? voluntary->outputs[i] - voluntary->baseline[i] : 0;
}

static void run_nets(Voluntary *voluntary, double bracing, MotorCommand *command) {
    for (int r = 0; r < voluntary->controller->region_count; r++) {
        const Region *region = &voluntary->controller->regions[r];
        region_inputs(region, voluntary->plan->count, &voluntary->motion, voluntary->held, bracing,
                      voluntary->inputs);
        run_posture_net(voluntary, region, NET_POSE, command->relaxed);
        run_posture_net(voluntary, region, NET_TONE, command->braced);
        run_movement_net(voluntary, region, command->movement);
    }
}

static void run_inverse(Voluntary *voluntary, double bracing, MotorCommand *command) {
    Inverse *inverse = voluntary->inverse;
    int weakest;
    bool moving = false;
    for (int d = 0; d < voluntary->plan->count; d++)
        moving |= voluntary->motion.speed[d] != 0 || voluntary->motion.acceleration[d] != 0;
    inverse_hold(inverse, voluntary->motion.q, voluntary->held, &weakest);
    inverse_brace(inverse);
    if (moving)
        inverse_move(inverse, &voluntary->motion, bracing);
    for (int m = 0; m < voluntary->model->musculature->muscle_count; m++) {
        command->relaxed[m] = (float)inverse->relaxed[m];
        command->braced[m] = (float)inverse->braced[m];
        command->movement[m] = moving ? (float)inverse->movement[m] : 0;
    }
}

static void correct(Voluntary *voluntary, const Pose *pose, double time) {
    const Limbs *limbs = voluntary->model->limbs;
    correction_sense(voluntary->correction, voluntary->posture, voluntary->plan, voluntary->aims, pose, time);
    correction_advance(voluntary->correction, voluntary->posture,
                       limbs->heads | effectors_with_goals(voluntary, limbs->hands), voluntary->period);
}

void voluntary_tick(Voluntary *voluntary, const Pose *pose, double time, double bracing,
                    MotorCommand *command) {
    const Musculature *musculature = voluntary->model->musculature;
    double middle = time + voluntary->period / 2, end = time + voluntary->period;
    posture_linearise(voluntary->posture, voluntary->setpoint);
    if (voluntary->correction->rate > 0)
        correct(voluntary, pose, voluntary->predicted ? end : time);

    command->time = voluntary->predicted ? end : middle;
    read_plan(voluntary, command->time);
    pose_set(voluntary->setpoint, voluntary->motion.q, voluntary->motion.speed);
    paths_update(voluntary->paths, voluntary->setpoint);
    memcpy(command->length, voluntary->paths->length, sizeof(float) * (size_t)musculature->cord_count);
    memcpy(command->speed, voluntary->paths->speed, sizeof(float) * (size_t)musculature->cord_count);

    for (int d = 0; d < voluntary->plan->count; d++)
        voluntary->acceleration[d] = trajectory_at(&voluntary->plan->trajectories[d], time).second_derivative;
    read_plan(voluntary, middle + voluntary->lead);
    if (voluntary->drive == DRIVE_NETS)
        run_nets(voluntary, bracing, command);
    else if (voluntary->drive == DRIVE_INVERSE_DYNAMICS)
        run_inverse(voluntary, bracing, command);
    else
        for (int m = 0; m < musculature->muscle_count; m++)
            command->braced[m] = BLIND_BRACING;
}
