#include "control/recovery/manoeuvre.h"

const SkillKind SKILL_KINDS[] = {[SKILL_STAND] = {"stand", 0, true, 0},
                                 [SKILL_STEP] = {"step", 0, true, 0},
                                 [SKILL_STAND_UP] = {"stand_up", 2, true, 0},
                                 [SKILL_SQUAT] = {"squat", 4, true, 0.3},
                                 [SKILL_KNEEL] = {"kneel", 3, true, 0.2},
                                 [SKILL_CRAWL] = {"crawl", 6, false, 0.1},
                                 [SKILL_PUSH_UP] = {"push_up", 3, true, 0.1},
                                 [SKILL_ROLL_OVER] = {"roll_over", 5, false, 0.2},
                                 [SKILL_SETTLE] = {"settle", 2, true, 0.3},
                                 [SKILL_FALL_FORWARD] = {"fall_forward", 3, true, 0.5},
                                 [SKILL_FALL_BACKWARD] = {"fall_backward", 3, true, 0.5},
                                 [SKILL_FALL_SIDEWAYS] = {"fall_sideways", 3, false, 0.5},
                                 [SKILL_SIT_DOWN] = {"sit_down", 4, true, 0.5},
                                 [SKILL_SIT_BACK] = {"sit_back", 1, true, 0.5},
                                 [SKILL_LEAVE_SEAT] = {"leave_seat", 3, true, 0}};

double mirrored_angle(const double *angles, int angle) {
    if (angle >= AXIAL_ANGLES)
        return angles[angle_side(angle) ? angle - SIDE_ANGLES : angle + SIDE_ANGLES];
    return angle == TRUNK_FLEXION || angle == NECK_FLEXION ? angles[angle] : -angles[angle];
}
