#include "control/recovery/precondition.h"

enum { HAND_FEATURES = 6 }; // which come last

typedef struct {
    Features features;
    int count;
    double right; // 1, or -1 in the mirror image
} List;

static void add(List *list, double value, double unit) {
    list->features.values[list->count++] =
        (int8_t)lround(fmin(fmax(FEATURE_UNIT * value / unit, -INT8_MAX), INT8_MAX));
}

static void add_level(List *list, Vec3 value, double unit) {
    add(list, value.x, unit);
    add(list, list->right * value.z, unit);
}

static void add_vector(List *list, Vec3 value, double unit) {
    add_level(list, value, unit);
    add(list, value.y, unit);
}

// A mirror reverses the turns that lie in its plane.
static void add_spin(List *list, Vec3 spin, double unit) {
    add(list, list->right * spin.x, unit);
    add(list, list->right * spin.y, unit);
    add(list, spin.z, unit);
}

static void add_side(List *list, const Situation *now, int side, double load) {
    double size = now->map->biped->height;
    Vec3 ankle = situation_joint(now, JOINT_FOOT, side);
    add_level(list, vec_sub(now->capture, mat_unapply(&now->axes, vec_sub(ankle, now->ankles))), 0.2 * size);
    add(list, situation_height(now, ankle), 0.3 * size);
    add(list, situation_height(now, situation_joint(now, JOINT_LOWER_LEG, side)), 0.3 * size);
    Mat3 foot = situation_turn(now, now->map->biped->legs[side].foot);
    add(list, foot.y.y, 1);
    add(list, foot.x.y, 1);
    add(list, load, 1.5 * now->map->weight);
}

Features features_of(const Situation *now, const GaitPlan *plan, const double loads[2], bool mirrored) {
    const Biped *biped = now->map->biped;
    double size = biped->height, rate = 1 / pendulum_time(now->map, size);
    List list = {.right = side_sign(mirrored)};
    add_level(&list, now->capture, 0.12 * size);
    add_vector(&list, mat_unapply(&now->axes, now->velocity), 0.25 * size * rate);
    add(&list, situation_height(now, now->centre), 0.15 * size);
    add(&list, situation_height(now, situation_joint(now, JOINT_HIPS, 0)), 0.2 * size);
    add(&list, situation_height(now, situation_joint(now, JOINT_HEAD, 0)), 0.4 * size);
    for (const int *bone = (const int[]){biped->pelvis, now->map->chest, -1}; *bone >= 0; bone++) {
        Mat3 turn = situation_turn(now, *bone);
        add_vector(&list, mat_unapply(&turn, vec_axis(1)), 0.6);
    }
    Mat3 chest = situation_turn(now, now->map->chest);
    add_spin(&list, mat_unapply(&chest, now->pose->velocities[now->map->chest].angular), rate);
    for (int i = 0; i < 2; i++)
        add_side(&list, now, i != mirrored, loads[i != mirrored]);
    bool steps = gait_is_stepping(plan), swings = plan->phase == GAIT_SWING;
    double stance = list.right * side_sign(plan->stance);
    add(&list, steps * stance, 1.5);
    add(&list, swings * stance * fmin(plan->progress, 1), 1.5);
    add_level(&list, vec_scale(plan->now.velocity, steps), 0.3 * size * rate);
    add(&list, now->seat.height, 0.15 * size);
    add(&list, now->seat.behind, 0.12 * size);
    add(&list, now->hampered, 0.25);
    list.count = FEATURES - HAND_FEATURES;
    for (int i = 0; i < 2; i++) {
        Vec3 hand = situation_joint(now, JOINT_HAND, i != mirrored);
        add(&list, situation_height(now, hand), size);
        add_level(&list, mat_unapply(&now->axes, vec_sub(hand, now->centre)), 0.6 * size);
    }
    return list.features;
}

// While the body stands and walks, its hands may be doing anything.
Features features_for(Skill skill, Features features) {
    for (int i = FEATURES - HAND_FEATURES; i < FEATURES && (skill < FIRST_MANOEUVRE || skill_has_seat(skill));
         i++)
        features.values[i] = 0;
    return features;
}

double precondition_margin(const Precondition *precondition, const Features *features) {
    float rate = (float)(-precondition->gamma / square(FEATURE_UNIT));
    double margin = precondition->bias;
    for (int v = 0; v < precondition->count; v++) {
        int squares = 0;
        for (int i = 0; i < FEATURES; i++) {
            int16_t gap = (int16_t)(features->values[i] - precondition->vectors[v].values[i]);
            squares += gap * gap;
        }
        margin += precondition->coefficients[v] * expf(rate * (float)squares);
    }
    return margin;
}
