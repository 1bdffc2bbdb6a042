#include "control/locomotion/support.h"

// The costs of a square metre outside the support and across a sole, and of a squared share away from even
// loads; all over that of a square metre along a sole.
static const double OUTSIDE = 1000, ACROSS = 20, UNEVEN = 0.005;
enum { BISECTIONS = 14 };

static Vec3 under_ankle(const GaitView *view, int side) {
    return vec_step(vec_level(view->feet[side].ankle), view->feet[side].across,
                    view->biped->legs[side].middle);
}

static Vec3 soles_direction(const GaitView *view) {
    return vec_unit(vec_add(view->feet[0].along, view->feet[1].along));
}

Vec3 support_middle(const GaitView *view, double right_share) {
    return vec_step(vec_lerp(under_ankle(view, 1), under_ankle(view, 0), right_share), soles_direction(view),
                    EASY_PRESSURE * view->biped->legs->ball);
}

// Both soles press at the same place of their own. The cost is convex in the share, so its slope is bisected.
Support support_under(const GaitView *view, Vec3 wanted, SoleLimits limits) {
    const BipedLeg *leg = view->biped->legs;
    Vec3 forward = soles_direction(view);
    Mat3 axes = {forward, vec_axis(1), vec_cross(forward, vec_axis(1))};
    Vec3 from_left = mat_unapply(&axes, vec_sub(vec_level(wanted), under_ankle(view, 1))),
         span = mat_unapply(&axes, vec_sub(under_ankle(view, 0), under_ankle(view, 1)));
    double low = limits.least_share, high = 1 - low,
           side = fmax(0, limits.side * leg->half_width - limits.margin / 2);
    if (view->biped->planar)
        from_left.z = span.z = 0;
    Support support = {0};
    for (int i = 0; i < BISECTIONS; i++) {
        support.right_share = (low + high) / 2;
        Vec3 needed = vec_step(from_left, span, -support.right_share);
        support.place = vec3(clamp(needed.x, limits.back * leg->ball + limits.margin,
                                   limits.front * leg->ball - limits.margin),
                             0, clamp(needed.z, -side, side));
        support.beyond = vec_sub(needed, support.place);
        Vec3 strain = vec3(support.place.x - EASY_PRESSURE * leg->ball, 0, ACROSS * support.place.z);
        bool more =
            vec_dot(span, vec_step(strain, support.beyond, OUTSIDE)) > UNEVEN * (support.right_share - 0.5);
        *(more ? &low : &high) = support.right_share;
    }
    support.beyond = mat_apply(&axes, support.beyond);
    return support;
}
