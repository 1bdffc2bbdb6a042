#include "control/behaviour/pursuit.h"

// The hand is aimed again this often, if the point has strayed this far.
static const double PERIOD = 0.1, STEP = 0.001;
// A minimum-jerk move that is planned afresh all the time trails its end by about 0.6 of its duration.
static const double SHORTEST_MOVE = 0.4, LEAD = 0.25;

static Vec3 foresee(const Pursuit *pursuit, Vec3 point, Vec3 velocity, double time) {
    return vec_step(point, velocity, fmax(pursuit->arrival - time, LEAD));
}

static void aim(Pursuit *pursuit, Vec3 point, double time, double duration) {
    pursuit->in_range =
        voluntary_aim(pursuit->voluntary, pursuit->hand, (Goal){.set = true, .point = point}, time, duration);
    pursuit->aimed_at = point;
    pursuit->aimed_time = time;
}

Pursuit pursuit_start(Voluntary *voluntary, int hand, Vec3 point, Vec3 velocity, double time,
                      double duration) {
    Pursuit pursuit = {.voluntary = voluntary, .hand = hand};
    aim(&pursuit, point, time, duration);
    pursuit.arrival = voluntary_arrival(voluntary, hand);
    Vec3 ahead = foresee(&pursuit, point, velocity, time);
    if (vec_distance(ahead, point) > STEP)
        aim(&pursuit, ahead, time, pursuit.arrival - time);
    return pursuit;
}

void pursuit_tick(Pursuit *pursuit, Vec3 point, Vec3 velocity, double time) {
    Vec3 ahead = foresee(pursuit, point, velocity, time);
    if (time > pursuit->aimed_time + PERIOD - 1e-9 && vec_distance(ahead, pursuit->aimed_at) > STEP)
        aim(pursuit, ahead, time, fmax(SHORTEST_MOVE, pursuit->arrival - time));
}
