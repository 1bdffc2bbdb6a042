// Lengths here are in heights of the upright centre of mass, which is about a metre in a man.
#include "training/rising/costs.h"

#include "control/recovery/postcondition.h"

static const double FREE_OVERTRAVEL = 5 * DEGREE;
static const double CRAWL = 0.3;
static const double SUPINE = 2.5; // for the roll that must follow
static const double TOPPLING = 8; // less a second for each that it lasts

typedef struct {
    Situation now;
    double size;                   // m
    Mat3 pelvis, chest;            // their turns from upright
    double angles[KEY_ANGLES];     // rad
    double speed, height;          // of the centre of mass
    double hips, shoulders, knees; // heights
} Ending;

static double over(double value, double most) {
    return fmax(0, value - most);
}

static double under(double value, double least) {
    return fmax(0, least - value);
}

// How far a point is ahead of the knees.
static double before_knees(const Ending *end, Vec3 point) {
    return vec_dot(vec_sub(point, situation_midway(&end->now, JOINT_LOWER_LEG)), end->now.axes.x) / end->size;
}

// The hips should be level, and the feet side by side and as wide as a stance.
static double crookedness(const Ending *end) {
    Vec3 span = vec_scale(mat_unapply(&end->now.axes, vec_sub(situation_joint(&end->now, JOINT_FOOT, 0),
                                                              situation_joint(&end->now, JOINT_FOOT, 1))),
                          1 / end->size);
    return 3 * fabs(end->pelvis.z.y) + 3 * fabs(span.x) + 4 * over(fabs(span.z - 0.22), 0.05);
}

// The knees should be on the floor and well apart, and the toes tucked under.
static double kneeling_miss(const Ending *end) {
    double span = vec_distance(situation_joint(&end->now, JOINT_LOWER_LEG, 0),
                               situation_joint(&end->now, JOINT_LOWER_LEG, 1));
    double miss = crookedness(end) + 12 * under(span / end->size, 0.26) + end->speed +
                  6 * over(end->knees, 0.06) + 10 * over(joint_height(&end->now, JOINT_TOES), 0.05);
    for (int side = 0; side < 2; side++)
        miss += 0.5 * under(end->angles[ANKLE_DORSIFLEXION + side * SIDE_ANGLES], 22 * DEGREE) +
                0.5 * under(end->angles[TOE_EXTENSION + side * SIDE_ANGLES], 28 * DEGREE);
    return miss;
}

// The knees should advance, and the body should not turn.
static double crawling_miss(const Ending *end, const Tally *tally) {
    double advance =
        vec_dot(vec_sub(situation_midway(&end->now, JOINT_LOWER_LEG), tally->knees), tally->ahead);
    return 8 * under(advance / end->size, CRAWL) + 2 * over(vec_angle(end->now.axes.x, tally->ahead), 0.2);
}

// `facing` is 1 for face down, and -1 for face up. No hand should be trapped under the chest.
static double lying_miss(const Ending *end, double facing) {
    double miss =
        1.5 * (acos(clamp(-facing * end->pelvis.x.y, -1, 1)) + acos(clamp(-facing * end->chest.x.y, -1, 1))) +
        end->speed + 6 * over(end->height, 0.14) + 4 * over(end->knees, 0.08);
    for (int side = 0; side < 2; side++) {
        Vec3 hand = vec_sub(situation_joint(&end->now, JOINT_HAND, side),
                            situation_midway(&end->now, JOINT_UPPER_ARM));
        miss += 4 * under(side_sign(side) * vec_dot(hand, end->chest.z) / end->size, 0.24);
    }
    return miss;
}

// Standing takes over from a slight crouch, with the soles flat.
static double standing_miss(const Ending *end) {
    return 6 * under(end->height, 0.85) + 10 * fmin(0.3, fabs(end->now.capture.x / end->size - 0.05)) +
           0.5 * end->speed + over(acos(clamp(end->chest.y.y, -1, 1)), 0.5) + crookedness(end) / 2 +
           2 * over(joint_height(&end->now, JOINT_HAND), end->shoulders - 0.1) +
           10 * over(joint_height(&end->now, JOINT_FOOT), 0.08) +
           10 * over(joint_height(&end->now, JOINT_TOES), 0.02);
}

static double squatting_miss(const Ending *end) {
    const Situation *now = &end->now;
    return 8 * over(fabs(now->capture.x / end->size - 0.05), 0.03) + 8 * under(end->hips, 0.3) +
           1.5 * end->speed + crookedness(end) + 6 * under(end->knees, 0.3) +
           10 * over(joint_height(now, JOINT_TOES), 0.025) + 6 * over(joint_height(now, JOINT_FOOT), 0.09);
}

// It should sit upright, well on the seat, with its soles flat and near it.
static double sitting_miss(const Ending *end) {
    const Situation *now = &end->now;
    double back =
        vec_dot(vec_sub(now->ankles, situation_midway(&end->now, JOINT_UPPER_LEG)), now->axes.x) / end->size;
    return 10 * over(fabs(end->hips - now->seat.height / end->size - 0.09), 0.02) + 4 * end->speed +
           2 * over(acos(clamp(end->chest.y.y, -1, 1)), 0.2) +
           over(acos(clamp(end->pelvis.y.y, -1, 1)), 0.2) + crookedness(end) +
           6 * over(fabs(back - 0.35), 0.04) + 10 * over(joint_height(now, JOINT_FOOT), 0.08) +
           over(joint_height(now, JOINT_HAND) - end->hips, 0.2);
}

double manoeuvre_miss(const Stunt *stunt, Skill skill) {
    Ending end = {stunt_situation(stunt), .size = stunt->map->biped->height};
    const Situation *now = &end.now;
    end.pelvis = situation_turn(now, now->map->biped->pelvis);
    end.chest = situation_turn(now, now->map->chest);
    end.speed = vec_length(now->velocity);
    end.height = situation_height(now, now->centre) / end.size;
    end.hips = joint_height(now, JOINT_UPPER_LEG);
    end.shoulders = joint_height(now, JOINT_UPPER_ARM);
    end.knees = joint_height(now, JOINT_LOWER_LEG);
    body_map_read(now->map, now->pose->q, end.angles);
    double reach = before_knees(&end, situation_midway(now, JOINT_HAND)),
           lean = before_knees(&end, now->centre);
    switch (skill) {
    case SKILL_SETTLE:
        return lying_miss(&end, copysign(1, -end.chest.x.y)) + SUPINE * (end.chest.x.y > 0);
    case SKILL_ROLL_OVER:
        return lying_miss(&end, 1);
    case SKILL_PUSH_UP:
    case SKILL_CRAWL:
        return kneeling_miss(&end) + 8 * under(end.hips, 0.42) + 8 * under(end.shoulders, 0.47) +
               3 * over(reach, 0.6) + 3 * over(lean, 0.2) + 6 * over(support_clearance(now, ON_HANDS), 0.02) +
               (skill == SKILL_CRAWL) * crawling_miss(&end, &stunt->tally);
    case SKILL_KNEEL:
        return kneeling_miss(&end) + 10 * over(lean, -0.08) + 5 * under(end.shoulders, 0.68) +
               3 * over(reach, 0.25) + 15 * under(support_clearance(now, ON_HANDS), 0.04);
    case SKILL_SQUAT:
        return squatting_miss(&end);
    case SKILL_STAND_UP:
    case SKILL_LEAVE_SEAT:
        return standing_miss(&end);
    case SKILL_SIT_DOWN:
    case SKILL_SIT_BACK:
        return sitting_miss(&end);
    default: // a fall should be over, with the head still clear of the floor; and a forward one, face down
        return (skill == SKILL_FALL_FORWARD) * acos(clamp(-end.pelvis.x.y, -1, 1)) + 0.5 * end.speed +
               3 * over(end.height, 0.35) + 2 * under(joint_height(now, JOINT_HEAD), 0.17);
    }
}

// The head matters most. Without the trunk's part, he would flop onto his belly to spare his wrists.
static double blows(const Stunt *stunt) {
    const Body *body = stunt->map->biped->model->body;
    double trunk = 0, hand = 0;
    for (int c = 0; c < body->collider_names.count; c++)
        if (bone_carries(body, body->colliders[c].bone, stunt->map->chest))
            trunk = fmax(trunk, stunt->impacts.list[c].speed);
    for (int side = 0; side < 2; side++)
        hand = fmax(hand, stunt_impact(stunt, JOINT_HAND, side).force / stunt->map->weight);
    return 1.5 * stunt_impact(stunt, JOINT_HEAD, 0).speed + 0.3 * trunk + 0.12 * hand;
}

double manoeuvre_toll(const Stunt *stunt, Skill skill) {
    const Tally *tally = &stunt->tally;
    double work = 2 * tally->effort + 0.002 * tally->haste,
           strain = fmin(6, 20 * over(tally->overtravel, FREE_OVERTRAVEL));
    if (tally->toppled)
        return TOPPLING - fmin(tally->time, 2);
    if (skill_is_fall(skill))
        return blows(stunt) + 0.1 * work + strain;
    return blows(stunt) + work + strain + 0.1 * tally->time + 4 * fmin(tally->unsteadiness, 0.75) +
           (skill < SKILL_ROLL_OVER) * 2.5 * tally->on_head;
}
