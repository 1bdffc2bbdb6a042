// The muscles work in the trunk's frame, where its motion shows as inertial loads. They are asked for the
// posture that a kinematic agent would simply have.
#include "control/world/member.h"

#include <string.h>

static const double STIFF_TONE = 0.8;
// Legs that have muscles are sent after the gait's with this much time to get there.
static const double LEG_TIME = 0.15;

// `clock` is the agent's own time for the world's `time`.
static void plan_head(Member *member, const TrunkMotion *carriage, double time, double clock) {
    const HeadMap *map = member_level(member)->head_map;
    Voluntary *voluntary = member->agent->voluntary;
    const Pose *pose = member->agent->simulation->pose;
    Vec3 twist = pose->velocities[map->base_bone].angular;
    Mat3 trunk = MAT3_IDENTITY, base = carriage->frame.rotation;
    if (map->base_bone != GROUND) { // it was sensed a period before
        trunk = mat_mul(rotation_from_vector(vec_scale(twist, voluntary->period)),
                        pose_turn(pose, map->base_bone));
        base = mat_mul(base, trunk);
    }
    Jet angles[3], row[MOST_MAP_WIDTH];
    bearing_angles(&member->bearing, &base,
                   vec_add(carriage->spin, mat_apply(&carriage->frame.rotation, twist)), time,
                   voluntary->lead + voluntary->period / 2, angles);
    head_map_read(map, angles, map->width, row);
    for (int i = 0; i < map->dof_count; i++) {
        plan_pass(voluntary->plan, map->dofs[i], clock, row[MAP_DOFS + i]);
        voluntary->posture->pose->q[map->dofs[i]] = row[MAP_DOFS + i].value;
    }
    voluntary->aims[body_head(pose->skeleton->body)].turn =
        mat_mul(trunk, rotation_from_yaw_pitch_roll(vec3(row[0].value, row[1].value, row[2].value)));
}

// An arm that has a goal does not swing.
static void plan_arms(Member *member, double later, double clock) {
    const Level *level = member_level(member);
    const GaitShape *build = &member->cast->figure.build;
    Voluntary *voluntary = member->agent->voluntary;
    Jet swing = gait_arm_swing(&member->gait, build, later);
    for (int i = 0; i < SWING_JOINTS; i++) {
        int dof = level->swing_dofs[i];
        Effectors moves = dof >= 0 ? level->model->limbs->moves[dof] : 0;
        if (dof < 0 || (moves && voluntary->goals[__builtin_ctzll(moves)].set))
            continue;
        Jet angle = swing_angle(i, swing, gait_vigour(&member->gait, build));
        angle.value += level->model->skeleton->rest[dof];
        plan_pass(voluntary->plan, dof, clock, angle);
    }
}

static void plan_legs(Member *member, double clock, double duration) {
    const Figure *figure = &member->cast->figure;
    Plan *plan = member->agent->voluntary->plan;
    TrunkMotion carriage = member_carriage(member, 0);
    Rigid parts[2 * LEG_PARTS];
    double q[MOST_COORDINATES];
    figure_walk(figure, &member->gait, &carriage, parts);
    figure_leg_angles(figure, &carriage, parts, q);
    for (int i = 0; i < 2 * LEG_TOES; i++) {
        int dof = figure->legs[i / LEG_TOES].dofs[i % LEG_TOES];
        if (dof >= 0 && fabs(plan->trajectories[dof].to - q[dof]) > 1e-6)
            plan_move(plan, dof, clock, q[dof], duration);
    }
}

static void plan(Member *member, double time, double later, double clock) {
    TrunkMotion carriage = member_carriage(member, later);
    if (member_level(member)->head_map)
        plan_head(member, &carriage, time, clock);
    plan_arms(member, later, clock);
    if (member->cast->figure.has_legs && member->detail == SINEW_DETAIL_FULL)
        plan_legs(member, clock, clock > 0 ? LEG_TIME : 0);
    member->agent->tone = time < member->stiff_until ? fmax(member->tone, STIFF_TONE) : member->tone;
}

static Head head_in_world(const Member *member, const TrunkMotion *carriage) {
    Head head = head_in(member->agent->simulation->pose);
    const Mat3 *turn = &carriage->frame.rotation;
    Vec3 arm = mat_apply(turn, head.centre);
    return (Head){
        mat_mul(*turn, head.turn), vec_add(carriage->frame.origin, arm),
        vec_add(vec_add(carriage->velocity, vec_cross(carriage->spin, arm)), mat_apply(turn, head.velocity)),
        vec_add(carriage->spin, mat_apply(turn, head.spin))};
}

void member_settle(Member *member, const Setting *setting) {
    Agent *agent = member->agent;
    if (!agent || !agent->voluntary)
        return;
    plan(member, setting->time, 0, 0);
    agent->reflex->tone = agent->tone;
    agent_settle(agent);
    if (!member->eyes)
        return;
    TrunkMotion carriage = member_carriage(member, 0);
    Head head = head_in_world(member, &carriage);
    Vec3 velocity, target = member_target(member, setting, &velocity);
    eyes_settle(member->eyes, &head, target, setting->time);
}

// The plan is for the tick that ends the coming period. `later` is the present less the root's time.
static void tick(Member *member, const Setting *setting, const TrunkMotion *carriage, double time,
                 double later) {
    Agent *agent = member->agent;
    double period = agent->voluntary->period;
    if (member->eyes) {
        Head head = head_in_world(member, carriage);
        Vec3 velocity, target = member_target(member, setting, &velocity);
        // Others are seen as they were when the step began.
        double since = member->mind.regard == REGARD_PERSON ? time - setting->time : later;
        eyes_tick(member->eyes, &head, vec_step(target, velocity, since), time, period);
    }
    plan(member, time + period, later + period, agent_time(agent) + period);
}

void member_work(Member *member, const Setting *setting, double end, double seconds) {
    Agent *agent = member->agent;
    Simulation *simulation = agent->simulation;
    Vec3 gravity = {0}, acceleration = {0}, spin = {0}, angular_acceleration = {0};
    member->owed += seconds;
    for (bool first = true; member->owed > simulation->timestep * (1 - 1e-6);
         member->owed -= simulation->timestep, first = false) {
        if (simulation->diverged >= 0)
            continue;
        bool ticks = simulation->steps % agent->steps_a_tick == 0;
        if (first || ticks) {
            TrunkMotion carriage = member_carriage(member, -member->owed);
            const Mat3 *turn = &carriage.frame.rotation;
            gravity = mat_unapply(turn, quat_apply(quat_about(vec_axis(1), member->root.now[HEADING].value),
                                                   simulation->model->body->gravity));
            acceleration = mat_unapply(turn, carriage.acceleration);
            spin = mat_unapply(turn, carriage.spin);
            angular_acceleration = mat_unapply(turn, carriage.angular_acceleration);
            if (ticks && agent->voluntary)
                tick(member, setting, &carriage, end - member->owed, -member->owed);
        }
        simulation_carry(simulation, gravity, acceleration, spin, angular_acceleration);
        if (!agent_step(agent))
            member_tell(member, SINEW_EVENT_DIVERGED, 0);
    }
}
