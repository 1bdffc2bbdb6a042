#include "control/voluntary/voluntary.h"

#include <string.h>

const char *const DRIVE_NAMES[] = {"nets", "inverse-dynamics", "none", NULL};

// The correction never shifts an aim further than this, in radians or metres.
static const double MOST_TURN_OFFSET = 25 * DEGREE, MOST_POINT_OFFSET = 0.25;
// A goal that the posture misses by more is out of range.
static const double TURN_IN_RANGE = 0.25 * DEGREE, POINT_IN_RANGE = 0.002;
// An error that would be gone in this many seconds anyway is left alone.
static const double CLOSING_TIME = 0.3;
// Force builds this much later after a sudden command than along a move that was foreseen, so the speed of
// that time is owed too. Owed speed is made up with the second time constant.
static const double COLD_START = 0.025, REPAYMENT_TIME = 0.025;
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
    voluntary->scratch = NEW(scope, float, scratch);
}

Voluntary *voluntary_create(Scope *scope, const Model *model, const Controller *controller, Drive drive,
                            double period, double delay) {
    int effectors = model->body->effector_names.count, dofs = model->skeleton->dof_count;
    int delay_ticks = (int)lround(delay / period);
    Voluntary *voluntary = NEW(scope, Voluntary, 1);
    *voluntary = (Voluntary){.model = model,
                             .controller = controller,
                             .drive = drive,
                             .period = period,
                             .goals = NEW(scope, Goal, effectors),
                             .aims = NEW(scope, Goal, effectors),
                             .offsets = NEW(scope, Vec3, effectors),
                             .errors = NEW(scope, Vec3, effectors * (delay_ticks + 1)),
                             .delay_ticks = delay_ticks,
                             .plan = plan_create(scope, dofs),
                             .motion = motion_create(scope, dofs),
                             .shift = NEW(scope, double, dofs),
                             .owed = NEW(scope, double, dofs),
                             .posture = posture_create(scope, model->skeleton),
                             .setpoint = pose_create(scope, model->skeleton),
                             .paths = paths_create(scope, model->musculature),
                             .inverse = drive == DRIVE_INVERSE_DYNAMICS
                                            ? inverse_create(scope, model, controller->workspace.shares)
                                            : NULL};
    posture_share(voluntary->posture, controller->workspace.shares);
    size_net_buffers(scope, voluntary);
    return voluntary;
}

void voluntary_reset(Voluntary *voluntary) {
    const Body *body = voluntary->model->body;
    plan_hold(voluntary->plan, voluntary->model->skeleton->rest);
    pose_set(voluntary->setpoint, voluntary->plan->to, NULL);
    for (int e = 0; e < body->effector_names.count; e++) {
        voluntary->aims[e] = voluntary->goals[e] = goal_at(voluntary->setpoint, e);
        voluntary->goals[e].set = body->effectors[e].gazes;
        voluntary->offsets[e] = vec3(0, 0, 0);
    }
    memset(voluntary->errors, 0,
           sizeof(Vec3) * (size_t)(body->effector_names.count * (voluntary->delay_ticks + 1)));
    memset(voluntary->owed, 0, sizeof(double) * (size_t)voluntary->plan->count);
    voluntary->cursor = 0;
}

static void add_owed(Voluntary *voluntary, double sign) {
    plan_at(voluntary->plan, voluntary->read_until + COLD_START, &voluntary->motion);
    for (int d = 0; d < voluntary->plan->count; d++)
        voluntary->owed[d] += sign * voluntary->motion.speed[d];
}

bool voluntary_aim(Voluntary *voluntary, int effector, Goal goal, double time, double duration) {
    const Body *body = voluntary->model->body;
    bool gazes = body->effectors[effector].gazes;
    voluntary->goals[effector] = goal;
    if (effector == body_head(body))
        voluntary->goals[effector].turn = workspace_limit(&voluntary->controller->workspace, goal.turn);
    Pose *pose = voluntary->posture->pose;
    posture_solve(voluntary->posture, voluntary->goals);
    double miss = vec_length(goal_error(&goal, pose, effector)), turn = 0, distance = 0;
    for (int e = 0; e < body->effector_names.count; e++)
        voluntary->aims[e] = goal_at(pose, e);

    const double *to = pose->q;
    plan_at(voluntary->plan, time, &voluntary->motion);
    pose_set(voluntary->setpoint, voluntary->motion.q, NULL);
    for (int e = 0; e < body->effector_names.count; e++) {
        double *largest = body->effectors[e].gazes ? &turn : &distance;
        *largest = fmax(*largest, vec_length(goal_error(&voluntary->aims[e], voluntary->setpoint, e)));
    }
    add_owed(voluntary, -1);
    plan_move(voluntary->plan, time, to, duration > 0 ? duration : natural_duration(turn, distance));
    add_owed(voluntary, 1);
    return miss < (gazes ? TURN_IN_RANGE : POINT_IN_RANGE);
}

// Error counts only between moves, and less while the effector is still closing on its aim: it is then just
// lag, and would wind the correction up.
static Vec3 lasting_error(const Voluntary *voluntary, const Pose *pose, int e, double time) {
    if (!plan_done(voluntary->plan, time))
        return vec3(0, 0, 0);
    const Effector *effector = &voluntary->model->body->effectors[e];
    Spatial motion = pose->velocities[effector->bone];
    Vec3 error = goal_error(&voluntary->aims[e], pose, e);
    Vec3 ahead =
        vec_step(error, effector->gazes ? motion.angular : velocity_at(motion, pose_effector(pose, effector)),
                 -CLOSING_TIME);
    return vec_scale(error, clamp(vec_dot(ahead, error) / (vec_dot(error, error) + 1e-20), 0, 1));
}

static void correct(Voluntary *voluntary, const Pose *pose, double time) {
    const Body *body = voluntary->model->body;
    int count = body->effector_names.count;
    Vec3 *sensed = &voluntary->errors[count * voluntary->cursor];
    voluntary->cursor = (voluntary->cursor + 1) % (voluntary->delay_ticks + 1);
    const Vec3 *arrived = &voluntary->errors[count * voluntary->cursor];
    for (int e = 0; e < count; e++) {
        sensed[e] = lasting_error(voluntary, pose, e, time);
        voluntary->offsets[e] =
            vec_limit(vec_step(voluntary->offsets[e], arrived[e], voluntary->correction * voluntary->period),
                      body->effectors[e].gazes ? MOST_TURN_OFFSET : MOST_POINT_OFFSET);
    }
    memset(voluntary->shift, 0, sizeof(double) * (size_t)voluntary->plan->count);
    if (voluntary->correction == 0)
        return;
    posture_linearise(voluntary->posture, voluntary->setpoint, NULL);
    posture_nudge(voluntary->posture, voluntary->offsets, voluntary->shift);
}

static void read_plan(Voluntary *voluntary, double time) {
    plan_at(voluntary->plan, time, &voluntary->motion);
    for (int d = 0; d < voluntary->plan->count; d++)
        voluntary->motion.q[d] += voluntary->shift[d];
}

static void run_net(Voluntary *voluntary, const Region *region, NetKind kind, float weight, float *out) {
    if (weight > 0)
        PICK_KERNEL(net_run)(region->nets[kind], voluntary->inputs, voluntary->outputs, voluntary->scratch);
    float low = kind == NET_MOVEMENT ? -1 : 0;
    for (int i = 0; i < region->muscle_count; i++) {
        float value = voluntary->outputs[i];
        out[region->muscles[i]] = weight * (value < low ? low : value > 1 ? 1 : value);
    }
}

static void run_nets(Voluntary *voluntary, double tone, MotorCommand *command) {
    for (int r = 0; r < voluntary->controller->region_count; r++) {
        const Region *region = &voluntary->controller->regions[r];
        region_inputs(region, voluntary->plan->count, &voluntary->motion, tone, voluntary->inputs);
        float motion = 0;
        for (int i = region->input_count; i < 3 * region->input_count; i++)
            motion += voluntary->inputs[i] * voluntary->inputs[i];
        run_net(voluntary, region, NET_POSE, 1, command->relaxed);
        run_net(voluntary, region, NET_TONE, 1, command->braced);
        // The movement net fades out toward rest, where its small errors would only disturb.
        run_net(voluntary, region, NET_MOVEMENT, fminf(1, 30 * sqrtf(motion)), command->movement);
    }
}

static void run_inverse(Voluntary *voluntary, double time, double tone, MotorCommand *command) {
    Inverse *inverse = voluntary->inverse;
    int weakest;
    bool moving = !plan_done(voluntary->plan, time);
    inverse_hold(inverse, voluntary->motion.q, &weakest);
    inverse_brace(inverse);
    if (moving)
        inverse_move(inverse, &voluntary->motion, tone);
    for (int m = 0; m < voluntary->model->musculature->muscle_count; m++) {
        command->relaxed[m] = (float)inverse->relaxed[m];
        command->braced[m] = (float)inverse->braced[m];
        command->movement[m] = moving ? (float)inverse->movement[m] : 0;
    }
}

void voluntary_tick(Voluntary *voluntary, const Pose *pose, double time, double tone, MotorCommand *command) {
    const Musculature *musculature = voluntary->model->musculature;
    correct(voluntary, pose, time);

    command->time = time + voluntary->period / 2;
    read_plan(voluntary, command->time);
    pose_set(voluntary->setpoint, voluntary->motion.q, voluntary->motion.speed);
    paths_update(voluntary->paths, voluntary->setpoint);
    memcpy(command->length, voluntary->paths->length, sizeof(float) * (size_t)musculature->cord_count);
    memcpy(command->speed, voluntary->paths->speed, sizeof(float) * (size_t)musculature->cord_count);

    // Reading ahead makes up for the lag of activation.
    read_plan(voluntary, command->time + voluntary->lead);
    voluntary->read_until = time + voluntary->period + voluntary->lead;
    for (int d = 0; d < voluntary->plan->count; d++) {
        double extra = fabs(voluntary->owed[d]) > 1e-9 ? voluntary->owed[d] / REPAYMENT_TIME : 0;
        voluntary->motion.acceleration[d] += extra;
        voluntary->owed[d] -= extra * voluntary->period;
    }
    if (voluntary->drive == DRIVE_NETS)
        run_nets(voluntary, tone, command);
    else if (voluntary->drive == DRIVE_INVERSE_DYNAMICS)
        run_inverse(voluntary, command->time + voluntary->lead, tone, command);
    else
        for (int m = 0; m < musculature->muscle_count; m++)
            command->braced[m] = BLIND_BRACING;
}
