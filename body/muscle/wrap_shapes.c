#include "body/muscle/wrap_shapes.h"

static const double DEEPEST = 0.3; // share of the radius that an end may sink before the wrap is gone
// That takes at least this depth, in m. A slight wrap would otherwise go so fast that its moment arm leapt.
static const double SHALLOWEST = 0.0006;

void route_blend(Route *route, const Detour *other, double share, const Vec3 ends[2], Vec3 *arc) {
    static const Detour STRAIGHT = {0};
    Detour *own = &route->detour;
    if (share >= 1 || own->excess + (other ? other->excess : 0) <= 0)
        return;
    other = other ? other : &STRAIGHT;
    double excess = lerp(other->excess, own->excess, share);
    Vec3 along = vec_unit(vec_sub(ends[1], ends[0]));
    for (int i = 0; arc && own->excess > excess && i < ARC_POINTS; i++) {
        Vec3 foot = vec_step(ends[0], along, vec_dot(vec_sub(arc[i], ends[0]), along));
        arc[i] = vec_lerp(foot, arc[i], sqrt(excess / own->excess)); // excess goes as height squared
    }
    for (int i = 0; i < 2 && excess > 0; i++) {
        own->bends[i] = vec_lerp(other->bends[i], own->bends[i], share);
        own->legs[i] = lerp(other->legs[i], own->legs[i], share * own->excess / excess);
    }
    own->excess = excess;
    route->has_slopes = false;
}

void route_ramp(Route *route, const Detour *other, double distance, const Vec3 ends[2], Vec3 *arc) {
    double drop = route->detour.excess - (other ? other->excess : 0);
    if (drop > 0)
        route_blend(route, other, RAMP_SLOPE * fmax(0, distance) / drop, ends, arc);
}

void route_drop(Route *route, double distance, const Vec3 ends[2], Vec3 *arc) {
    if (distance > 0 && route->detour.excess > 0)
        route_blend(route, NULL, fmax(0, 1 - RAMP_SLOPE * distance / route->detour.excess), ends, arc);
}

void route_sink(Route *route, double depth, double radius, const Vec3 ends[2], Vec3 *arc) {
    double excess = route->detour.excess,
           span = fmin(fmax(excess / RAMP_SLOPE, SHALLOWEST), DEEPEST * radius);
    if (depth > 0 && excess > 0)
        route_blend(route, NULL, fmax(0, 1 - depth / span), ends, arc);
}

void route_place(Route *route, const Frame *frame, Vec3 *arc) {
    for (int i = 0; i < 2; i++) {
        route->detour.slopes[i] = mat_apply(&frame->rotation, route->detour.slopes[i]);
        route->detour.bends[i] = mat_apply(&frame->rotation, route->detour.bends[i]);
    }
    for (int i = 0; arc && route->detour.excess > 0 && i < ARC_POINTS; i++)
        arc[i] = frame_apply(frame, arc[i]);
}
