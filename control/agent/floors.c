#include "control/agent/floors.h"

#include "control/locomotion/sole.h"

static const double SPAN = 0.3; // m, over which a slope is measured
static const double STEEPEST = 7 * DEGREE;
static const double MOST_MISFIT = 0.03; // m, between a floor and the ground under its foot
static const double LEAST_PACE = 0.2;   // m/s, at which a root's path tells a slope

static Vec3 grade_of(const Root *root, Vec3 last) {
    Vec3 velocity = root_velocity(root), level = vec_level(velocity);
    return vec_length(level) > LEAST_PACE ? vec_scale(level, velocity.y / vec_dot(level, level)) : last;
}

// Where the host has no ground, it is the plane along which the root moves.
static double ground_under(const Agent *agent, Vec3 grade, Vec3 point) {
    Terrain terrain = agent_terrain(agent);
    Vec3 root = root_position(&agent->root);
    double height = terrain_height(&terrain, point);
    return isnan(height) ? root.y + vec_dot(grade, vec_sub(point, root)) : height;
}

static Solid floor_under(const Agent *agent, Vec3 grade, Vec3 point, Solid floor) {
    double rises[2];
    point.y = ground_under(agent, grade, point);
    for (int i = 0; i < 2; i++)
        rises[i] = ground_under(agent, grade, vec_step(point, vec_axis(2 * i), SPAN / 2)) -
                   ground_under(agent, grade, vec_step(point, vec_axis(2 * i), -SPAN / 2));
    floor.frame = (Frame){rotation_between(vec_axis(1), vec_unit(vec3(-rises[0], SPAN, -rises[1]))), point};
    return floor;
}

static bool is_gentle(const Solid *floor) {
    return floor->frame.rotation.y.y > cos(STEEPEST);
}

bool floors_would_hold(const Agent *agent) {
    Solid floors[2];
    for (int side = 0; side < 2; side++)
        floors[side] = floor_under(agent, grade_of(&agent->root, vec3(0, 0, 0)),
                                   agent->gait.feet[side].print.at, (Solid){0});
    return is_gentle(&floors[0]) && is_gentle(&floors[1]) &&
           fabs(floor_height(&floors[0], floors[1].frame.origin) - floors[1].frame.origin.y) < MOST_MISFIT;
}

void floors_lay(Agent *agent) {
    Pedestrian *pedestrian = agent->pedestrian;
    pedestrian->grade = grade_of(&agent->root, vec3(0, 0, 0));
    for (int side = 0; side < 2; side++)
        pedestrian->floors[side] =
            floor_under(agent, pedestrian->grade, agent->gait.feet[side].print.at, pedestrian->floors[side]);
    pedestrian->stuck = !floors_would_hold(agent);
}

static double clearance(const Agent *agent, const BipedLeg *leg, const Solid *floor) {
    const Simulation *simulation = agent->simulation;
    double least = INFINITY;
    for (const SolePoint *point = leg->points; point < leg->points + leg->point_count; point++) {
        Vec3 bottom = frame_apply(&simulation->carrier.frame, sole_bottom(simulation->pose, point));
        least = fmin(least, bottom.y - floor_height(floor, bottom));
    }
    return least;
}

// A floor that rose into a foot would kick it, so it waits until the foot is clear.
bool floors_follow(Agent *agent) {
    Pedestrian *pedestrian = agent->pedestrian;
    const Simulation *simulation = agent->simulation;
    bool holds = true;
    pedestrian->grade = grade_of(&agent->root, pedestrian->grade);
    for (int side = 0; side < 2; side++) {
        const BipedLeg *leg = &pedestrian->body->gait->biped->legs[side];
        Solid *floor = &pedestrian->floors[side];
        Vec3 sole =
            frame_apply(&simulation->carrier.frame,
                        frame_apply(&simulation->pose->frames[leg->foot],
                                    frame_apply(&leg->sole, vec3((leg->heel + leg->ball) / 2, 0, 0))));
        holds &= fabs(ground_under(agent, pedestrian->grade, sole) - floor_height(floor, sole)) < MOST_MISFIT;
        if (clearance(agent, leg, floor) <= 0)
            continue;
        Solid next = floor_under(agent, pedestrian->grade, sole, *floor);
        holds &= is_gentle(&next);
        if (holds && clearance(agent, leg, &next) > 0)
            *floor = next;
    }
    return holds;
}
