#include "control/recovery/postcondition.h"

static const double CLEAR = 0.01; // heights of the centre of mass

double support_clearance(const Situation *now, SupportKind kind) {
    double least = INFINITY;
    for (const SupportPoint *point = now->map->points; point < now->map->points + now->map->point_count;
         point++)
        if (point->kind == kind)
            least = fmin(least, situation_height(now, support_bottom(now->pose, point)));
    return least / now->map->biped->height;
}

double joint_height(const Situation *now, HumanoidJoint joint) {
    return situation_height(now, situation_midway(now, joint)) / now->map->biped->height;
}

static bool is_on_feet(const Situation *now, double most_error) {
    double size = now->map->biped->height;
    return support_clearance(now, ON_KNEES) > CLEAR && support_clearance(now, ON_TRUNK) > CLEAR &&
           fabs(now->capture.x / size - 0.05) < most_error && fabs(now->capture.z / size) < most_error;
}

bool postcondition_holds(Skill skill, const Situation *now) {
    Mat3 pelvis = situation_turn(now, now->map->biped->pelvis), chest = situation_turn(now, now->map->chest);
    double size = now->map->biped->height, height = situation_height(now, now->centre) / size,
           hips = joint_height(now, JOINT_UPPER_LEG), shoulders = joint_height(now, JOINT_UPPER_ARM);
    bool level = fabs(pelvis.z.y) < 0.3, kneels = support_clearance(now, ON_KNEES) < 2 * CLEAR;
    switch (skill) {
    case SKILL_SETTLE:
        return height < 0.2;
    case SKILL_ROLL_OVER:
        return pelvis.x.y < -0.8 && chest.x.y < -0.8 && height < 0.2;
    case SKILL_PUSH_UP:
    case SKILL_CRAWL:
        return hips > 0.3 && shoulders > 0.35 && level && kneels && chest.x.y < 0;
    case SKILL_KNEEL:
        return shoulders > 0.5 && level && kneels && support_clearance(now, ON_HANDS) > CLEAR &&
               hips > 0.25 &&
               now->capture.x <
                   vec_dot(vec_sub(situation_joint(now, JOINT_LOWER_LEG, 0), now->ankles), now->axes.x);
    case SKILL_SQUAT:
        return is_on_feet(now, 0.12) && level && joint_height(now, JOINT_LOWER_LEG) > 0.25;
    case SKILL_STAND_UP:
    case SKILL_LEAVE_SEAT:
        return is_on_feet(now, 0.2) && height > 0.72;
    case SKILL_SIT_DOWN:
    case SKILL_SIT_BACK:
        return fabs(hips - now->seat.height / size - 0.1) < 0.06 && chest.y.y > 0.7 && level &&
               vec_dot(vec_sub(now->ankles, situation_joint(now, JOINT_HIPS, 0)), now->axes.x) >
                   now->seat.behind;
    default:
        return true;
    }
}
