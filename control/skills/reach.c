#include "control/skills/reach.h"

// The hand is aimed again this often, if the point has strayed this far.
static const double PERIOD = 0.1, STEP = 0.001;
static const double LEFT_BEHIND = 0.9; // m, beyond which a body on its legs lets go of what moves away

static Vec3 foresee(const Reach *reach, const Commands *commands, Vec3 point, Vec3 velocity, double time) {
    return vec_step(point, velocity, fmax(reach->arrival - time, commands->tuning->reach_lead));
}

// The thing that it is after is no obstacle.
static void aim(Reach *reach, const Senses *senses, const Commands *commands, Vec3 point, double duration) {
    PlacedCollider room[THING_SLOTS];
    reach->in_range = voluntary_reach(commands->voluntary, reach->hand, point,
                                      senses_obstacles(senses, reach->thing, room), senses->time, duration);
    reach->aimed_at = point;
    reach->aimed_time = senses->time;
}

void reach_start(Reach *reach, const Senses *senses, const Commands *commands, Vec3 point, Vec3 velocity,
                 double duration) {
    aim(reach, senses, commands, point, duration);
    reach->arrival = voluntary_arrival(commands->voluntary, reach->hand);
    Vec3 ahead = foresee(reach, commands, point, velocity, senses->time);
    if (vec_distance(ahead, point) > STEP)
        aim(reach, senses, commands, ahead, reach->arrival - senses->time);
}

void reach_keep_up(Reach *reach, const Senses *senses, const Commands *commands, Vec3 point, Vec3 velocity) {
    double time = senses->time;
    Vec3 ahead = foresee(reach, commands, point, velocity, time);
    if (time > reach->aimed_time + PERIOD - 1e-9 && vec_distance(ahead, reach->aimed_at) > STEP)
        aim(reach, senses, commands, ahead, fmax(commands->tuning->reach_duration, reach->arrival - time));
}

Vec3 reach_beside(const Reach *reach, const Commands *commands, const Thing *thing, double gap) {
    double own = commands->voluntary->model->body->effectors[reach->hand].radius;
    return vec_step(thing->position, reach->side, thing->radius > 0 ? thing->radius + own + gap : 0);
}

Vec3 reach_for_thing(Reach *reach, const Senses *senses, const Commands *commands, int thing,
                     double duration) {
    Thing seen = senses_relative(senses, senses_thing(senses, thing));
    reach->thing = thing;
    reach->side = vec_unit(vec_sub(senses->felt->effectors[reach->hand].point, seen.position));
    Vec3 meeting = reach_beside(reach, commands, &seen, 0);
    reach_start(reach, senses, commands, meeting, seen.velocity, duration);
    return meeting;
}

void reach_tick(Reach *reach, const Senses *senses, const Commands *commands) {
    if (reach->thing < 0 && !reach->keeps_point)
        return;
    Thing seen = senses_relative(senses, reach->thing < 0 ? (Thing){true, .position = reach->point}
                                                          : senses_thing(senses, reach->thing));
    if (commands->legs && vec_dot(seen.position, seen.velocity) > 0 &&
        hypot(seen.position.x, seen.position.z) > LEFT_BEHIND) {
        PlacedCollider room[THING_SLOTS];
        reach_forget(reach);
        reach->in_range = false;
        voluntary_release(commands->voluntary, reach->hand, senses_obstacles(senses, -1, room), senses->time);
    } else if (seen.present) {
        reach_keep_up(reach, senses, commands, reach_beside(reach, commands, &seen, 0), seen.velocity);
    }
}
