// A path goes round a sphere in the plane of its ends and the centre.
#include "body/muscle/wrap_shapes.h"

// The ends and the sphere as seen in that plane.
typedef struct {
    const Vec3 *ends;
    double radius;      // m; it shrinks to an end that is inside
    double squares[2];  // m², of each end's distance from the centre
    double tangents[2]; // m from each end to the surface
    double dot, cross;  // m², the ends' products; `cross` is the length of theirs
    Vec3 normal;        // of the plane, along the cross product
} Circle;

// Where an end's tangent touches. `hand` is 1 for the short way round and -1 for the long way.
static Vec3 touch(const Circle *c, int end, double hand) {
    Vec3 onward = vec_scale(vec_cross(c->normal, c->ends[end]), end ? -hand : hand);
    return vec_scale(vec_step(vec_scale(c->ends[end], c->radius), onward, c->tangents[end]),
                     c->radius / c->squares[end]);
}

static void great_circle(const Circle *c, double hand, Detour *detour, Vec3 *arc) {
    // The contact is the angle between the ends, less the angle that the tangents span.
    double cosine = square(c->radius) - c->tangents[0] * c->tangents[1],
           sine = c->radius * (c->tangents[0] + c->tangents[1]);
    double contact =
        atan2(hand * c->cross * cosine - c->dot * sine, c->dot * cosine + hand * c->cross * sine);
    contact += contact < 0 && hand < 0 ? 2 * M_PI : 0;
    Vec3 straight = vec_sub(c->ends[1], c->ends[0]);
    double length = vec_length(straight);
    detour->excess = c->tangents[0] + c->tangents[1] + c->radius * contact - length;
    for (int i = 0; i < 2; i++) {
        Vec3 away = vec_step(vec_scale(c->ends[i], c->tangents[i]), vec_cross(c->normal, c->ends[i]),
                             (i ? hand : -hand) * c->radius);
        detour->slopes[i] = detour->bends[i] =
            vec_step(vec_scale(away, 1 / c->squares[i]), straight, (i ? -1 : 1) / length);
        detour->legs[i] = c->tangents[i];
    }
    for (int i = 0; arc && i < ARC_POINTS; i++) {
        Mat3 turn = rotation_about(c->normal, hand * contact * i / (ARC_POINTS - 1));
        arc[i] = mat_apply(&turn, touch(c, 0, hand));
    }
}

// As in OpenSim, a side sends the path the long way if an end is off that side and the long way's two legs,
// taken from the ends inward, add up toward it. Returns how far, in m, the stretch is within those conditions
// and within the sphere.
static double long_way_margin(const Circle *c, Vec3 side) {
    Vec3 legs = vec_sub(vec_add(touch(c, 0, -1), touch(c, 1, -1)), vec_add(c->ends[0], c->ends[1]));
    double off_side = -fmin(vec_dot(c->ends[0], side), vec_dot(c->ends[1], side));
    double depth = c->radius - c->cross / vec_distance(c->ends[0], c->ends[1]);
    return fmin(depth, fmin(off_side, vec_dot(legs, side)));
}

void route_round_sphere(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc) {
    const Wrap *wrap = obstacle->wrap;
    double radius = wrap->radii.x, dot = vec_dot(ends[0], ends[1]);
    double squares[2] = {vec_dot(ends[0], ends[0]), vec_dot(ends[1], ends[1])};
    double nearer = squares[squares[1] < squares[0]], span = squares[0] + squares[1] - 2 * dot;
    bool sunk = nearer < radius * radius;
    double reach = sunk ? nearer : radius * radius;
    Vec3 normal = vec_cross(ends[0], ends[1]);
    if (dot >= nearer || vec_dot(normal, normal) >= reach * span) {
        route->detour.excess = 0;
        return;
    }
    Circle c = {.ends = ends,
                .radius = sunk ? sqrt(nearer) : radius,
                .squares = {squares[0], squares[1]},
                .tangents = {sqrt(squares[0] - reach), sqrt(squares[1] - reach)},
                .dot = dot,
                .cross = vec_length(normal)};
    c.normal = c.cross > 1e-9 * reach ? vec_scale(normal, 1 / c.cross) : vec_across(ends[0]);
    double margin = vec_dot(wrap->side, wrap->side) > 0 ? long_way_margin(&c, vec_unit(wrap->side)) : 0;
    route->has_slopes = true;
    route->tie = c.cross / sqrt(span);
    great_circle(&c, margin > 0 ? -1 : 1, &route->detour, arc);
    if (margin > 0) {
        Detour shorter;
        great_circle(&c, 1, &shorter, NULL);
        route_ramp(route, &shorter, margin, ends, arc);
    }
    if (sunk)
        route_sink(route, radius - c.radius, radius, ends, arc);
}
