#include "control/locomotion/sole.h"

static const double SOLE_THICKNESS = 0.015; // m above the lowest point, within which others count
static const double SHORTEST_SOLE = 0.03;   // m

void sole_add_collider(BipedLeg *leg, const Collider *collider) {
    static const int POINTS[] = {
        [COLLIDER_SPHERE] = 1, [COLLIDER_CAPSULE] = 2, [COLLIDER_BOX] = 8, [COLLIDER_PLANE] = 0};
    bool box = collider->kind == COLLIDER_BOX;
    Vec3 size = box ? collider->size : vec3(0, 0, collider->size.z);
    for (int i = 0; i < POINTS[collider->kind] && leg->point_count < MOST_SOLE_POINTS; i++) {
        Vec3 corner = vec_times(size, vec3(i & 4 ? 1 : -1, i & 2 ? 1 : -1, i & 1 ? 1 : -1));
        leg->points[leg->point_count++] =
            (SolePoint){collider->bone, frame_apply(&collider->frame, corner), box ? 0 : collider->size.x};
    }
}

static void keep_lowest(BipedLeg *leg, const Pose *pose) {
    double lowest = INFINITY;
    int kept = 0;
    for (int i = 0; i < leg->point_count; i++)
        lowest = fmin(lowest, sole_bottom(pose, &leg->points[i]).y);
    for (int i = 0; i < leg->point_count; i++)
        if (sole_bottom(pose, &leg->points[i]).y < lowest + SOLE_THICKNESS)
            leg->points[kept++] = leg->points[i];
    leg->point_count = kept;
}

// The sole lies along the line from its rearmost point to its foremost.
bool sole_measure(BipedLeg *leg, const Pose *pose, int toes) {
    Vec3 ankle = joint_centre(pose, leg->talus), back = {INFINITY, 0, 0}, front = {-INFINITY, 0, 0};
    double left = INFINITY, right = -INFINITY;
    keep_lowest(leg, pose);
    for (int i = 0; i < leg->point_count; i++) {
        Vec3 point = sole_bottom(pose, &leg->points[i]);
        back = point.x < back.x ? point : back;
        front = point.x > front.x ? point : front;
        left = fmin(left, point.z);
        right = fmax(right, point.z);
    }
    if (!(front.x - fmax(back.x, ankle.x) > SHORTEST_SOLE))
        return false;
    Frame sole = {rotation_about(vec_axis(2), atan2(front.y - back.y, front.x - back.x)), back};
    leg->ankle_height = frame_unapply(&sole, ankle).y;
    sole.origin = vec_step(ankle, sole.rotation.y, -leg->ankle_height);
    leg->sole = frame_mul(frame_inverse(pose->frames[leg->foot]), sole);
    leg->heel = frame_unapply(&sole, back).x;
    leg->ball = fmin(frame_unapply(&sole, front).x,
                     toes < 0 ? INFINITY : frame_unapply(&sole, joint_centre(pose, toes)).x);
    leg->middle = (left + right) / 2 - ankle.z;
    leg->half_width = (right - left) / 2;
    return true;
}
