#include "control/agent/following.h"

// Under a root that is slower than this, it stops within the first distance and angle, and stays within the
// second.
static const double STILL = 0.08;                             // m/s
static const double NEAR[] = {0.12, 0.25};                    // m
static const double FACED[] = {2 * DEGREE, 15 * DEGREE};      // rad
static const double FASTEST_GOAL = 1.75, EASY_BACKWARD = 0.4; // m/s; to go back faster, it turns round

static const Following *constants_of(const Agent *agent) {
    return &agent->balance->locomotion->controller->tuning.following;
}

static Vec3 seen_from(double heading, Vec3 vector) {
    return quat_apply(quat_about(vec_axis(1), -heading), vector);
}

// The turn nearest the wanted one after which the legs can easily give this velocity. Both are from the way
// that it faces.
static double turn_for(Vec3 velocity, double wanted, double sidestep) {
    double speed = vec_length(velocity), off = angle_near(wanted - atan2(-velocity.z, velocity.x), 0);
    if (speed <= sidestep)
        return wanted;
    double most = asin(sidestep / speed);
    if (fabs(off) > M_PI / 2 && speed <= EASY_BACKWARD)
        return wanted - off + copysign(fmax(fabs(off), M_PI - most), off);
    return wanted - off + clamp(off, -most, most);
}

GaitGoal following_goal(const Agent *agent) {
    const Following *c = constants_of(agent);
    const Root *real = &agent->balance->root;
    const GaitPlan *plan = &agent->balance->locomotion->plan;
    double later = agent_time(agent) - agent->time, faces = real->now[HEADING].value;
    Jet x = jet_ahead(agent->root.now[0], later), z = jet_ahead(agent->root.now[2], later),
        heading = agent->root.now[HEADING];
    Vec3 gap = seen_from(faces, vec_level(vec_sub(vec3(x.value, 0, z.value), root_position(real))));
    double turn = angle_near(heading.value - faces, 0);
    bool stays = vec_length(agent->balance->locomotion->goal.velocity) == 0;
    if (vec_length(root_velocity(&agent->root)) < STILL && vec_length(gap) < NEAR[stays])
        return (GaitGoal){.facing =
                              plan->now.facing + turn * (fabs(turn) > FACED[plan->phase == GAIT_STANDING])};
    Vec3 pace = seen_from(faces, vec3(x.slope, 0, z.slope)),
         change = seen_from(faces, vec3(x.second_derivative, 0, z.second_derivative)),
         going = seen_from(faces, agent->pedestrian->velocity),
         closing = vec_limit(vec_times(gap, vec3(c->closing_ahead, 0, c->closing_aside)), c->most_closing),
         dodge = vec_limit(seen_from(faces, agent->pedestrian->dodge), c->most_dodge);
    Vec3 wanted = vec_add(vec_add(pace, vec_times(change, vec3(c->foresight_ahead, 0, c->foresight_aside))),
                          vec_add(closing, dodge));
    // A body that staggers goes with it, and comes back to its path once it has recovered.
    wanted = vec_limit(vec_lerp(wanted, going, c->yielding * plan->alarm), FASTEST_GOAL);
    Vec3 lack = vec_limit(vec_sub(wanted, going), c->most_lack);
    return (GaitGoal){{fmax(wanted.x, -EASY_BACKWARD), 0, clamp(wanted.z, -c->sidestep, c->sidestep)},
                      plan->now.facing +
                          turn_for(wanted, turn + c->foresight_turn * heading.slope, c->easy_sidestep),
                      .foot_shift = vec_times(lack, vec3(-c->shift_ahead, 0, -c->shift_aside)),
                      .excess = -c->urging * lack.x};
}

// In the world's own lengths, and on the level.
static Vec3 between(const Agent *a, Vec3 own, const Agent *b, Vec3 others) {
    return vec_level(vec_sub(vec_scale(own, a->scale), vec_scale(others, b->scale)));
}

// They lean toward passing on the sides that their roots will.
void following_give_way(Agent *agent, const Agent *other) {
    const Following *c = constants_of(agent);
    Vec3 apart = between(agent, root_position(&agent->balance->root), other,
                         root_position(&other->balance->root)),
         planned = between(agent, root_position(&agent->root), other, root_position(&other->root)),
         pace = between(agent, root_velocity(&agent->root), other, root_velocity(&other->root)),
         velocity =
             vec_lerp(pace, between(agent, agent->pedestrian->velocity, other, other->pedestrian->velocity),
                      c->trust_in_speed);
    double squared = vec_dot(velocity, velocity) + square(STILL),
           time = clamp(-vec_dot(apart, velocity) / squared, 0, c->horizon),
           room = c->room * (agent->scale + other->scale) / 2;
    Vec3 miss = vec_step(apart, velocity, time);
    if (vec_length(miss) >= room)
        return;
    Vec3 planned_miss = vec_step(
             planned, pace,
             clamp(-vec_dot(planned, pace) / (vec_dot(pace, pace) + square(STILL)), 0, 2 * c->horizon)),
         way = vec_unit(vec_lerp(miss, planned_miss, c->trust_in_plan));
    agent->pedestrian->dodge =
        vec_step(agent->pedestrian->dodge, way,
                 c->dodging * (room - vec_dot(miss, way)) / (time + c->dodge_time) / agent->scale);
}
