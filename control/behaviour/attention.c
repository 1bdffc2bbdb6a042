#include "control/behaviour/attention.h"

// In seconds.
static const double PALL_TIME = 1.8, RECOVERY_TIME = 7, SHORTEST_DWELL = 0.9;
// A rival must be this much more interesting to win, so that attention does not flicker.
static const double STICKINESS = 1.6;
// Crossing the view at this speed, in rad/s, makes a thing half as interesting again.
static const double EYE_CATCHING_SPEED = 0.5;

static void draw_whims(Attention *attention, int first) {
    for (int i = first; i < attention->count; i++)
        attention->whim[i] = random_between(&attention->random, 0.75, 1.25);
}

static double interest(const Attention *attention, const Thing *thing, int index, Vec3 eye) {
    Vec3 toward = vec_sub(thing->position, eye), direction = vec_unit(toward);
    double speed = vec_length(vec_cross(direction, thing->velocity)) / fmax(vec_length(toward), 0.1);
    double in_view = clamp(1.2 + direction.x, 0.2, 1.6);
    return thing->salience * (1 + speed / (speed + EYE_CATCHING_SPEED)) * in_view * attention->whim[index] *
           (1 - attention->habituation[index]);
}

bool attention_tick(Attention *attention, const Thing *things, int count, Vec3 eye, double time,
                    double period) {
    int current = attention->chosen, best = -1, known = attention->count;
    attention->count = count;
    draw_whims(attention, known);
    double most = 0;
    for (int i = 0; i < attention->count; i++) {
        double *habituation = &attention->habituation[i];
        *habituation +=
            period * (i == current ? (1 - *habituation) / PALL_TIME : -*habituation / RECOVERY_TIME);
        double score =
            things[i].present ? interest(attention, &things[i], i, eye) * (i == current ? STICKINESS : 1) : 0;
        if (score > most) {
            most = score;
            best = i;
        }
    }
    bool dwelling = current >= 0 && things[current].present && time < attention->chosen_time + SHORTEST_DWELL;
    if (best == current || dwelling)
        return false;
    attention->chosen = best;
    attention->chosen_time = time;
    draw_whims(attention, 0);
    return true;
}
