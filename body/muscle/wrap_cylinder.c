// A path goes round a cylinder in a helix.
#include "body/muscle/wrap_shapes.h"

// A side lets go as an end comes to lie straight opposite it, on a ramp that spans at most this angle.
static const double OPPOSITION = 15 * DEGREE;

// Two ends as seen along the axis.
typedef struct {
    double radius;      // m; unless the cylinder is firm, it shrinks to an end that is inside
    double tangents[2]; // m from each end to the surface
    double shadows;     // the angle about the axis that the two tangents span
} Bearings;

// How far the contact is past either end of the cylinder, in m. For this OpenSim places the contact in a
// plane through the ends, which is level along the bisector of the sweep, and no further out than the ends.
static double overhang(const Wrap *wrap, const Vec3 ends[2], double radius, double sweep, double contact) {
    double reaches[2] = {sqrt(square(ends[0].x) + square(ends[0].y)),
                         sqrt(square(ends[1].x) + square(ends[1].y))};
    double heights[2];
    double half_width = radius * sin(contact / 2) / sin(sweep / 2);
    for (int i = 0; i < 2; i++)
        heights[i] =
            lerp(ends[i].z, ends[!i].z, fmax(0, reaches[i] - half_width) / (reaches[0] + reaches[1]));
    return fmax(fmin(heights[0], heights[1]), -fmax(heights[0], heights[1])) - wrap->radii.z;
}

// The helix that turns through `sweep` about the axis, from the first end to the second.
static void helix(const Wrap *wrap, const Vec3 ends[2], const Bearings *b, double sweep, Route *route,
                  Vec3 *arc) {
    Detour *detour = &route->detour;
    double contact = fabs(sweep) - b->shadows, hand = sweep > 0 ? 1 : -1;
    route->has_slopes = true;
    if (contact <= 0) {
        *detour = (Detour){0};
        return;
    }
    double flat = b->tangents[0] + b->radius * contact + b->tangents[1], rise = ends[1].z - ends[0].z;
    double length = sqrt(flat * flat + rise * rise);
    Vec3 straight = vec_sub(ends[1], ends[0]);
    detour->excess = length - vec_length(straight);
    for (int i = 0; arc && i < ARC_POINTS; i++) {
        double t = i / (ARC_POINTS - 1.0);
        double bearing =
            atan2(ends[0].y, ends[0].x) + hand * (atan2(b->tangents[0], b->radius) + t * contact);
        arc[i] = vec3(b->radius * cos(bearing), b->radius * sin(bearing),
                      ends[0].z + rise * (b->tangents[0] + t * b->radius * contact) / flat);
    }
    for (int i = 0; i < 2; i++) { // each end is pulled along its tangent
        double sign = i ? 1 : -1, out = b->tangents[i], round = sign * hand * b->radius;
        double scale = flat / length / (ends[i].x * ends[i].x + ends[i].y * ends[i].y);
        Vec3 away = {scale * (out * ends[i].x - round * ends[i].y),
                     scale * (out * ends[i].y + round * ends[i].x), sign * rise / length};
        detour->legs[i] = b->tangents[i] * length / flat;
        detour->slopes[i] = detour->bends[i] = vec_step(away, vec_unit(straight), -sign);
    }
    if (fabs(ends[0].z) > wrap->radii.z || fabs(ends[1].z) > wrap->radii.z) // or it cannot overhang
        route_drop(route, overhang(wrap, ends, b->radius, fabs(sweep), contact), ends, arc);
}

// How firmly the side holds the stretch, from 0 to 1, against a way round that is `drop` m shorter. `across`
// is each end's distance from the plane of the axis and the side.
static double side_hold(const Wrap *wrap, const Vec3 ends[2], const double across[2], double drop) {
    double hold = 1;
    for (int i = 0; i < 2; i++) {
        double behind = -wrap->side.x * ends[i].x - wrap->side.y * ends[i].y,
               width = behind * tan(OPPOSITION);
        if (fabs(across[i]) < width)
            hold *= fmin(1, fabs(across[i]) / fmin(width, drop / RAMP_SLOPE));
    }
    return hold;
}

// A side makes the path pass there: it may not cross the ray from the axis in the opposite direction.
void route_round_cylinder(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc) {
    const Wrap *wrap = obstacle->wrap;
    const Vec3 *p = &ends[0], *q = &ends[1];
    double cross = p->x * q->y - p->y * q->x, dot = p->x * q->x + p->y * q->y, radius = wrap->radii.x;
    double squares[2] = {p->x * p->x + p->y * p->y, q->x * q->x + q->y * q->y};
    double across[2] = {wrap->side.x * p->y - wrap->side.y * p->x, wrap->side.x * q->y - wrap->side.y * q->x};
    double nearer = squares[squares[1] < squares[0]], span = squares[0] + squares[1] - 2 * dot;
    bool misses = dot >= nearer || cross * cross >= radius * radius * span;
    bool sided = across[0] != across[1] && obstacle->crossing * (across[1] - across[0]) >= 0;
    bool wrong_side = sided && across[0] * across[1] < 0 && cross * across[0] > 0;
    if (misses && !wrong_side) {
        route->detour.excess = 0;
        return;
    }
    bool sunk = nearer < radius * radius && !wrap->firm;
    double reach = sunk ? nearer : radius * radius;
    Bearings b = {sunk ? sqrt(nearer) : radius,
                  {sqrt(fmax(0, squares[0] - reach)), sqrt(fmax(0, squares[1] - reach))},
                  0};
    b.shadows = atan2(b.radius * (b.tangents[0] + b.tangents[1]), reach - b.tangents[0] * b.tangents[1]);
    double sweep = atan2(cross, dot), hold = sided ? side_hold(wrap, ends, across, INFINITY) : 0;
    helix(wrap, ends, &b, wrong_side ? sweep - copysign(2 * M_PI, sweep) : sweep, route, arc);
    if (wrong_side && hold < 1) {
        Route shorter;
        helix(wrap, ends, &b, sweep, &shorter, route->detour.excess > 0 ? NULL : arc);
        double drop = fabs(route->detour.excess - shorter.detour.excess);
        route_blend(route, &shorter.detour, side_hold(wrap, ends, across, drop), ends, arc);
    }
    route->tie = hold == 1 ? INFINITY : fabs(cross) / sqrt(span) + radius * hold / (1 - hold);
    if (sunk)
        route_sink(route, radius - b.radius, radius, ends, arc);
}
