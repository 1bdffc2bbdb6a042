// A path goes through a torus's hole. As in OpenSim, a straight cylinder stands for the part of the tube that
// is nearest the path, with its side toward the centre.
#include "body/muscle/wrap_shapes.h"

// The line through the ends, as seen along the torus's axis.
typedef struct {
    Vec3 foot;       // m; its nearest point to the axis
    Vec3 heading;    // its unit direction
    double tilt;     // the sine of the line's angle from the axis
    double centroid; // m along `heading` from the foot, to the line's nearest point to the centre
} Shadow;

// How far along the shadow the tube is met, in m from the foot. OpenSim takes the line's nearest point to a
// ring of twice the torus's radius, and models were fitted with that. With s that distance, s0 the centroid
// and h the foot's distance from the axis, it solves s - s0 = 2 R tilt² s / sqrt(h² + s²). The equation is
// convex on the centroid's side, so Newton's method falls straight to the root from above.
static double meeting(const Shadow *shadow, double ring) {
    double pull = 2 * ring * square(shadow->tilt), foot = vec_dot(shadow->foot, shadow->foot);
    double s = fabs(shadow->centroid) + pull;
    for (int round = 0; round < 60 && s > 0; round++) {
        double reach = sqrt(foot + s * s);
        double step =
            (s - fabs(shadow->centroid) - pull * s / reach) / (1 - pull * foot / (reach * reach * reach));
        if (!(step > 1e-15 * ring))
            break;
        s -= step;
    }
    return copysign(s, shadow->centroid);
}

// `toward` points from the axis to the part of the tube.
static void round_tube(const Obstacle *torus, Vec3 toward, const Vec3 ends[2], Route *route, Vec3 *arc) {
    double ring = torus->wrap->radii.x, tube = torus->wrap->radii.z;
    Vec3 inward = vec_length(toward) > 0 ? vec_scale(vec_unit(toward), -1) : vec_axis(0);
    Frame frame = {{inward, vec_axis(2), vec_cross(inward, vec_axis(2))}, vec_scale(inward, -ring)};
    Wrap cylinder = {.kind = WRAP_CYLINDER, .radii = {tube, tube, INFINITY}, .side = {1, 0, 0}};
    route_round_cylinder(&(Obstacle){.wrap = &cylinder, .crossing = torus->crossing},
                         (Vec3[]){frame_unapply(&frame, ends[0]), frame_unapply(&frame, ends[1])}, route,
                         arc);
    if (route->detour.excess > 0)
        route_place(route, &frame, arc);
}

void route_through_torus(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc) {
    const Wrap *wrap = obstacle->wrap;
    Vec3 along = vec_unit(vec_sub(ends[1], ends[0])), start = {ends[0].x, ends[0].y, 0};
    Vec3 nearest = vec_step(ends[0], along, -vec_dot(ends[0], along));
    Shadow shadow = {.tilt = hypot(along.x, along.y)};
    shadow.heading =
        shadow.tilt > 0 ? vec3(along.x / shadow.tilt, along.y / shadow.tilt, 0) : vec_unit(start);
    shadow.foot = vec_step(start, shadow.heading, -vec_dot(start, shadow.heading));
    shadow.centroid = vec_dot(nearest, shadow.heading);
    double s = meeting(&shadow, wrap->radii.x);
    round_tube(obstacle, vec_step(shadow.foot, shadow.heading, s), ends, route, arc);
    if (!(route->detour.excess > 0))
        return;
    route->has_slopes = false;

    // A steeply tilted line passes near the tube twice, and the two places swap as the centroid passes zero.
    double swap = fabs(shadow.centroid) / shadow.tilt +
                  fmax(0, vec_length(shadow.foot) - 2 * wrap->radii.x * square(shadow.tilt));
    if (RAMP_SLOPE * swap < route->detour.excess) {
        Route other = {0};
        round_tube(obstacle, vec_step(shadow.foot, shadow.heading, -s), ends, &other, NULL);
        route_ramp(route, &other.detour, swap, ends, arc);
    }
    route->tie = fmin(route->tie, swap);
    if (vec_dot(wrap->side, wrap->side) > 0) { // only that half of the torus acts
        Vec3 met = shadow.tilt > 0 ? vec_step(nearest, along, (s - shadow.centroid) / shadow.tilt) : nearest;
        route_drop(route, -vec_dot(met, vec_unit(wrap->side)), ends, arc);
    }
}
