#include "control/locomotion/locomotion.h"

#include "control/gait/root.h"
#include "control/locomotion/sole.h"
#include "control/locomotion/tasks.h"

#include <string.h>

enum { MUSCLE_TICKS = 2 }; // the control periods that muscles take to give a torque
enum { SETTLING_ROUNDS = 3 };
static const double SHORTFALL_TIME = 0.05; // s
// Muscles that give less than this share of a torque are driven harder, at this rate a second for each share
// that they lack, up to this gain. A torque well under this many N·m says little of that.
static const double ENOUGH = 0.8, ADAPTING = 4, MOST_GAIN = 4, SMALL_TORQUE = 10;

// One period's plan.
typedef struct {
    Spatial root; // its acceleration
    struct {
        double acceleration, torque;
    } dofs[];
} Planned;

Locomotion *locomotion_create(Scope *scope, const GaitController *controller, LocomotionSettings settings,
                              double *held) {
    const Biped *biped = controller->biped;
    const Planned *row = NULL;
    int dofs = biped->model->skeleton->dof_count, cords = lane_padded(biped->model->musculature->cord_count),
        ticks = (int)lround(settings.delay / settings.period), scratch = 0;
    Locomotion *locomotion = NEW(scope, Locomotion, 1);
    *locomotion = (Locomotion){
        .controller = controller,
        .uses_nets = settings.uses_nets && controller->nets->net,
        .sensors = sensors_create(scope, biped, settings.period, ticks, settings.noise, settings.random),
        .estimate = estimate_create(scope, biped),
        .body = whole_body_create(scope, biped, held),
        .history =
            delay_line_create(scope, sizeof *row + sizeof *row->dofs * (size_t)dofs, ticks + MUSCLE_TICKS),
        .bend.turn = MAT3_IDENTITY,
        .tendons = NEW(scope, TendonReflex, dofs),
        .activation = NEW(scope, float, cords),
        .excitation = NEW(scope, float, cords),
        .given = NEW(scope, float, cords),
        .carried = NEW(scope, double, dofs),
        .torques = NEW(scope, double, dofs),
        .changes = NEW(scope, double, dofs),
        .wanted = NEW(scope, float, cords),
        .outputs = NEW(scope, float, cords)};
    for (int g = 0; g < MUSCLE_GROUPS; g++) {
        if (!biped->groups[g].muscle_count)
            continue;
        if (locomotion->uses_nets)
            scratch = max_int(scratch, net_scratch_size(controller->nets[g].net));
        else
            locomotion->recruiters[g] = recruiter_create(scope, biped, &biped->groups[g]);
    }
    locomotion->scratch = NEW(scope, float, scratch);
    return locomotion;
}

// The soles lie on the floor, and the body leans so that its centre of mass is over them.
void locomotion_stand_on(const Locomotion *locomotion, const Frame *floor, double *q) {
    const Biped *biped = locomotion->controller->biped;
    Pose *pose = locomotion->estimate.pose;
    double knee = locomotion->controller->tuning.stand_knee, depth = -INFINITY;
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        q[d] = biped->is_root[d] || biped_drives(biped, d) ? biped->upright->q[d] : q[d];
    for (const BipedLeg *leg = biped->legs; leg < biped->legs + 2; leg++) {
        double tilt = asin(frame_mul(biped->upright->frames[leg->foot], leg->sole).rotation.x.y);
        q[leg->flexion.dof] = leg->flexion.sign * (knee / 2 - biped->lean);
        q[leg->knee.dof] = leg->knee.sign * knee;
        q[leg->ankle.dof] = leg->ankle.sign * (knee / 2 + biped->lean + atan(floor_slope(floor).x) - tilt);
    }
    pose->frames[GROUND] = FRAME_IDENTITY;
    pose_set(pose, q, NULL);
    for (const BipedLeg *leg = biped->legs; leg < biped->legs + 2; leg++)
        for (const SolePoint *point = leg->points; point < leg->points + leg->point_count; point++)
            depth = fmax(depth, -frame_unapply(floor, sole_bottom(pose, point)).y);
    q[biped->rise] += depth / floor->rotation.y.y - SOLE_SINKING;
}

// The plans that the senses have yet to report, and a part of the latest.
static Unfelt unfelt(Locomotion *locomotion) {
    double share = locomotion->controller->tuning.speed_trust * locomotion->sensors.period;
    int dofs = locomotion->estimate.pose->skeleton->dof_count;
    Unfelt sum = {.changes = locomotion->changes};
    memset(locomotion->changes, 0, sizeof(double) * (size_t)dofs);
    for (int age = 0; age < locomotion->history.delay; age++) {
        const Planned *planned = delay_line_row(&locomotion->history, age);
        sum.root = spatial_step(sum.root, planned->root, share);
        for (int d = 0; d < dofs; d++)
            locomotion->changes[d] += share * planned->dofs[d].acceleration;
    }
    return sum;
}

static void update_estimate(Locomotion *locomotion) {
    const Sensors *sensors = &locomotion->sensors;
    const Readings *readings = sensors_arrived(sensors);
    bool has_legs = gait_has_legs(&locomotion->plan);
    estimate_update(
        &locomotion->estimate, readings, sensors->period,
        has_legs ? sensors->line.delay * sensors->period + locomotion->controller->tuning.pose_lead : 0,
        unfelt(locomotion));
    if (locomotion->plan.phase == GAIT_FALLEN)
        estimate_feel_floor(&locomotion->estimate, readings, sensors->period);
}

static void plan(Locomotion *locomotion) {
    const Biped *biped = locomotion->controller->biped;
    const GaitTuning *tuning = &locomotion->controller->tuning;
    const Sensors *sensors = &locomotion->sensors;
    WholeBody *body = locomotion->body;
    double gravity = vec_length(biped->model->body->gravity);
    GaitView view = {.biped = biped,
                     .tuning = tuning,
                     .estimate = &locomotion->estimate,
                     .feet = locomotion->estimate.feet,
                     .body = body,
                     .bend = locomotion->bend,
                     .period = sensors->period,
                     .gravity = gravity,
                     .omega = sqrt(gravity / biped->height)};
    whole_body_begin(body, locomotion->estimate.pose, locomotion->carried);
    planner_advance(&locomotion->plan, &locomotion->goal, &view);
    if (locomotion->plan.phase == GAIT_FALLEN) {
        locomotion_give_up(locomotion, GAIT_FALLEN);
        return;
    }
    const Planned *last = delay_line_row(&locomotion->history, 0);
    for (int d = 0; d < biped->model->skeleton->dof_count; d++)
        locomotion->torques[d] = last->dofs[d].torque;
    tasks_solve(&locomotion->plan, &locomotion->goal, &view, locomotion->torques);
    Planned *planned = delay_line_push(&locomotion->history);
    planned->root = whole_body_root_acceleration(body);
    for (int d = 0; d < biped->model->skeleton->dof_count; d++) {
        planned->dofs[d].acceleration = whole_body_acceleration(body, d);
        planned->dofs[d].torque = locomotion->torques[d];
    }
}

// The tendons report what torque a plan has got. What they miss is asked for again, and muscles that keep
// falling short are driven harder.
static double reflex_torque(Locomotion *locomotion, int dof) {
    const GaitTuning *tuning = &locomotion->controller->tuning;
    const Planned *now = delay_line_row(&locomotion->history, 0),
                  *then = delay_line_output(&locomotion->history);
    TendonReflex *reflex = &locomotion->tendons[dof];
    double period = locomotion->sensors.period, torque = now->dofs[dof].torque,
           asked = then->dofs[dof].torque, given = sensors_arrived(&locomotion->sensors)->joints[dof].torque,
           *gain = &reflex->gains[asked < 0];
    if (locomotion->controller->biped->column[dof] < 0)
        return torque;
    double lacking = asked * (ENOUGH * asked - given) / (square(asked) + square(SMALL_TORQUE));
    *gain = clamp(*gain + ADAPTING * period * clamp(lacking, -0.5, 0.5), 1, MOST_GAIN);
    reflex->shortfall = lerp(reflex->shortfall, asked - given, period / SHORTFALL_TIME);
    return torque * reflex->gains[torque < 0] + tuning->tendon_gain * reflex->shortfall;
}

// The feet's muscles are mostly taken to be still, so that their fibres go on damping them.
static double expected_speed(const Locomotion *locomotion, int group, int dof) {
    const Biped *biped = locomotion->controller->biped;
    const GaitTuning *tuning = &locomotion->controller->tuning;
    const GaitPlan *plan = &locomotion->plan;
    double speed = locomotion->estimate.pose->speed[dof];
    if (group != TRUNK_GROUP && dof == biped->legs[group].ankle.dof)
        return speed * (group == plan->stance ? (plan->phase == GAIT_SWING) * tuning->ankle_speed
                                              : (plan->phase == GAIT_DOUBLE_SUPPORT) * tuning->push_speed);
    if (biped->column[dof] < 0 || (group != TRUNK_GROUP && dof == biped->legs[group].subtalar.dof))
        return 0;
    return speed + tuning->muscle_lead * whole_body_acceleration(locomotion->body, dof);
}

static void find_demand(Locomotion *locomotion, int g) {
    const Biped *biped = locomotion->controller->biped;
    const MuscleGroup *group = &biped->groups[g];
    const Planned *now = delay_line_row(&locomotion->history, 0),
                  *before = delay_line_row(&locomotion->history, MUSCLE_TICKS);
    Demand *demand = &locomotion->demands[g];
    for (int i = 0; i < group->dof_count; i++) {
        int dof = group->dofs[i];
        double torque = reflex_torque(locomotion, dof);
        if (g != TRUNK_GROUP && dof == biped->legs[g].ankle.dof)
            torque += locomotion->controller->tuning.ankle_lead *
                      (now->dofs[dof].torque - before->dofs[dof].torque) /
                      (MUSCLE_TICKS * locomotion->sensors.period);
        demand->q[i] = (float)locomotion->estimate.pose->q[dof];
        demand->speed[i] = (float)expected_speed(locomotion, g, dof);
        demand->torque[i] = (float)clamp(torque, -group->strengths[i][1], group->strengths[i][0]);
    }
}

static void recruit(Locomotion *locomotion, int g) {
    const MuscleGroup *group = &locomotion->controller->biped->groups[g];
    const GroupNet *net = &locomotion->controller->nets[g];
    Recruiter *recruiter = locomotion->recruiters[g];
    float inputs[3 * MOST_GROUP_DOFS];
    find_demand(locomotion, g);
    if (recruiter) {
        for (int j = 0; j < group->muscle_count; j++)
            recruiter->problem->x[j] = locomotion->activation[group->muscles[j]];
        recruiter_solve(recruiter, &locomotion->demands[g], 2);
    } else {
        group_net_inputs(net, group->dof_count, &locomotion->demands[g], inputs);
        PICK_KERNEL(net_run)(net->net, inputs, locomotion->outputs, locomotion->scratch);
    }
    for (int j = 0; j < group->muscle_count; j++)
        locomotion->wanted[group->muscles[j]] =
            recruiter ? (float)recruiter->problem->x[j] : locomotion->outputs[j];
}

// A period of 0 takes each activation to be what is wanted already.
static void command_muscles(Locomotion *locomotion, float period) {
    const Biped *biped = locomotion->controller->biped;
    const Musculature *musculature = biped->model->musculature;
    memcpy(locomotion->wanted, locomotion->given, sizeof(Lanes) * (size_t)musculature->block_count);
    for (int g = 0; g < MUSCLE_GROUPS && gait_has_legs(&locomotion->plan); g++)
        if (biped->groups[g].muscle_count)
            recruit(locomotion, g);
    PICK_KERNEL(follow_activations)(locomotion, period);
}

// A step that is under way counts as one after the first.
static GaitPlan plan_from(const Locomotion *locomotion, const Pose *pose, GaitPlan start) {
    const GaitController *controller = locomotion->controller;
    start.hurry = 1;
    if (!gait_is_stepping(&start))
        return start;
    GaitStyle style = gait_style_at(&controller->tuning, start.now.velocity.x, 0);
    int talus = controller->biped->legs[!start.stance].talus;
    start.steps = 1;
    start.duration = style.double_time;
    start.push = style.push;
    start.swing = joint_centre(pose, talus);
    start.swing_velocity = velocity_at(pose->velocities[talus], start.swing);
    return start;
}

void locomotion_start(Locomotion *locomotion, const Simulation *body, const Frame *floor, GaitPlan start) {
    Sensors *sensors = &locomotion->sensors;
    int dofs = body->model->skeleton->dof_count, head = sensors->biped->head;
    sensors->head_velocity = velocity_at(body->pose->velocities[head], body->pose->frames[head].origin);
    for (int tick = 0; tick <= sensors->line.delay; tick++)
        sensors_read(sensors, body);
    delay_line_fill(&locomotion->history, NULL);
    memset(locomotion->given, 0, sizeof(float) * (size_t)body->model->musculature->cord_count);
    locomotion->goal = start.now;
    for (int round = 0; round < locomotion->history.delay + SETTLING_ROUNDS; round++) {
        locomotion->plan = plan_from(locomotion, body->pose, start);
        for (int d = 0; d < dofs; d++)
            locomotion->tendons[d] = (TendonReflex){0, {1, 1}};
        estimate_start(&locomotion->estimate, body->pose, floor);
        update_estimate(locomotion);
        plan(locomotion);
        command_muscles(locomotion, 0);
    }
    locomotion->plan.strides[0].excess = vec3(0, 0, 0); // it had no last centre to travel from
}

void locomotion_sense(Locomotion *locomotion, const Simulation *body) {
    sensors_read(&locomotion->sensors, body);
    update_estimate(locomotion);
}

void locomotion_act(Locomotion *locomotion) {
    if (gait_has_legs(&locomotion->plan))
        plan(locomotion);
    command_muscles(locomotion, (float)locomotion->sensors.period);
}

void locomotion_give_up(Locomotion *locomotion, GaitPhase phase) {
    locomotion->plan = (GaitPlan){phase, .now.facing = locomotion->plan.now.facing};
    locomotion->goal.crouch = 0;
    delay_line_fill(&locomotion->history, NULL);
}

void locomotion_add_reflex(Locomotion *locomotion, double *torques) {
    const Biped *biped = locomotion->controller->biped;
    Planned *planned = delay_line_push(&locomotion->history);
    for (const MuscleGroup *group = biped->groups; group < biped->groups + MUSCLE_GROUPS; group++)
        for (const int *dof = group->dofs; dof < group->dofs + group->dof_count; dof++) {
            planned->dofs[*dof].torque = torques[*dof];
            torques[*dof] = reflex_torque(locomotion, *dof);
        }
}

// The one at which a standing body's knees would be bent as they are.
static double felt_crouch(const Locomotion *locomotion) {
    const BipedLeg *legs = locomotion->controller->biped->legs;
    const double *q = locomotion->estimate.pose->q;
    double straight = locomotion->controller->tuning.stand_knee,
           knee = (legs[0].knee.sign * q[legs[0].knee.dof] + legs[1].knee.sign * q[legs[1].knee.dof]) / 2;
    return 0.5 -
           sin(asin(1 - 2 * clamp((knee - straight) / (CROUCHED_KNEE - straight), 0, 1)) / 3); // undoes ease
}

// The plans that it has missed are taken to have been what the tendons now report.
void locomotion_resume(Locomotion *locomotion, double facing) {
    const Readings *felt = sensors_arrived(&locomotion->sensors);
    facing = angle_near(facing, locomotion->plan.now.facing);
    locomotion->plan =
        (GaitPlan){GAIT_STANDING, .hurry = 1, .now = {.facing = facing, .crouch = felt_crouch(locomotion)}};
    if (vec_length(locomotion->goal.velocity) == 0)
        locomotion->goal.facing = facing;
    for (int d = 0; d < locomotion->estimate.pose->skeleton->dof_count; d++) {
        locomotion->tendons[d] = (TendonReflex){0, {1, 1}};
        for (int age = 0; age <= locomotion->history.delay; age++)
            ((Planned *)delay_line_row(&locomotion->history, age))->dofs[d].torque = felt->joints[d].torque;
    }
}
