// A path goes round an ellipsoid in a plane through its two ends. Scaled to a unit ball, the ellipsoid's
// sections are circles.
#include "body/muscle/wrap_plane.h"
#include "body/muscle/wrap_shapes.h"

enum { SECTIONS = 8 };

// The stretch, in that scale.
typedef struct {
    Vec3 radii;  // m; they shrink to an end that is inside
    Vec3 along;  // its unit direction
    Vec3 offset; // its nearest point to the centre
    double x[2]; // each end's distance along it from there
} Line;

// The way round in the half plane from the line toward `out`, a unit direction across it.
static Detour section(const Line *line, Vec3 out, Vec3 *arc) {
    static const double NODES[] = {0.0694318442, 0.3300094782, 0.6699905218, 0.9305681558}; // Gauss-Legendre
    static const double WEIGHTS[] = {0.1739274226, 0.3260725774, 0.3260725774, 0.1739274226};
    double y = vec_dot(line->offset, out), turns[2];
    double radius = sqrt(fmax(0, 1 - vec_dot(line->offset, line->offset) + y * y));
    Vec3 u = vec_times(line->along, line->radii), v = vec_times(out, line->radii), straight = vec_unit(u);
    Detour detour = {.excess = (line->x[0] - line->x[1]) * vec_length(u)};
    for (int i = 0; i < 2; i++) { // angles run from `out` toward `along`
        double x = line->x[i], sign = i ? 1 : -1, tangent = sqrt(fmax(0, x * x + y * y - radius * radius));
        double s = x * radius - sign * y * tangent, c = y * radius + sign * x * tangent;
        Vec3 onward = vec_scale(vec_step(vec_scale(u, c), v, -s), 1 / (x * x + y * y));
        turns[i] = atan2(s, c);
        detour.legs[i] = tangent * vec_length(onward);
        detour.bends[i] = vec_scale(vec_sub(vec_unit(onward), straight), sign);
        detour.excess += detour.legs[i];
    }
    for (int k = 0; k < COUNT(NODES); k++) {
        double turn = lerp(turns[0], turns[1], NODES[k]);
        detour.excess += WEIGHTS[k] * radius * (turns[1] - turns[0]) *
                         vec_length(vec_step(vec_scale(u, cos(turn)), v, -sin(turn)));
    }
    for (int i = 0; arc && i < ARC_POINTS; i++) {
        double turn = lerp(turns[0], turns[1], i / (ARC_POINTS - 1.0));
        arc[i] = vec_step(vec_step(vec_times(line->offset, line->radii), u, radius * sin(turn)), v,
                          radius * cos(turn) - y);
    }
    return detour;
}

static Vec3 direction_at(const Line *line, double angle) {
    Vec3 first = vec_across(line->along);
    return vec_step(vec_scale(first, cos(angle)), vec_cross(line->along, first), sin(angle));
}

static double excess_at(const Line *line, double angle) {
    return section(line, direction_at(line, angle), NULL).excess;
}

// Closes in on a minimum by ever finer parabolas.
static double refine_section(const Line *line, double step, double *angle, double least) {
    for (int round = 0; round < 12 && step > 2e-3; round++) {
        double before = excess_at(line, *angle - step), after = excess_at(line, *angle + step);
        double bend = before + after - 2 * least;
        double move = bend > 0 ? clamp(step * (before - after) / (2 * bend), -step, step)
                               : copysign(step, before - after);
        double trial = excess_at(line, *angle + move);
        step = trial < least ? clamp(fabs(move), step / 12, step) : step / 4;
        if (trial < least) {
            least = trial;
            *angle += move;
        }
    }
    return least;
}

static Vec3 shortest_direction(const Line *line) {
    double step = 2 * M_PI / SECTIONS, excess[SECTIONS], least = INFINITY, best = 0;
    for (int i = 0; i < SECTIONS; i++)
        excess[i] = excess_at(line, i * step);
    for (int i = 0; i < SECTIONS; i++) {
        if (excess[(i + SECTIONS - 1) % SECTIONS] < excess[i] || excess[(i + 1) % SECTIONS] < excess[i])
            continue;
        double angle = i * step, found = refine_section(line, step / 2, &angle, excess[i]);
        best = found < least ? angle : best;
        least = fmin(least, found);
    }
    return direction_at(line, best);
}

static Vec3 across_line(const Line *line, Vec3 v) {
    return vec_step(v, line->along, -vec_dot(v, line->along));
}

// `known` is zero, or the direction that was found for a line all but the same.
static Detour shortest_section(const Line *line, Vec3 known, Route *route, Vec3 *arc) {
    route->plane = vec_dot(known, known) > 0 ? vec_unit(across_line(line, known)) : shortest_direction(line);
    return section(line, route->plane, arc);
}

// Wherever OpenSim's plane jumps, or it lets go of a path on the far side, the ramps from both sides meet at
// the shortest way round.
static void follow_opensim(const Obstacle *obstacle, const Line *line, const Vec3 ends[2], Route *route,
                           Vec3 *arc) {
    double offset = vec_length(line->offset), half_chord = sqrt(1 - offset * offset);
    Vec3 chord[2] = {vec_times(vec_step(line->offset, line->along, -half_chord), line->radii),
                     vec_times(vec_step(line->offset, line->along, half_chord), line->radii)};
    WrapPlane plane = wrap_plane(line->radii, vec_unit(obstacle->wrap->side),
                                 max_int(obstacle->method, WRAP_HYBRID), chord);
    Vec3 out = across_line(line, vec_sub(vec_over(plane.point, line->radii), line->offset));
    route->detour = section(line, vec_length(out) > 0 ? vec_unit(out) : vec_across(line->along), arc);
    route->tie = fmin(plane.margin, least_radius(line->radii) * fmin(vec_length(out), 1 - offset));
    if (RAMP_SLOPE * route->tie < route->detour.excess) {
        // It has no bends, since the shortest way may itself change sides at any moment.
        Detour shortest = {.excess = shortest_section(line, obstacle->plane, route, NULL).excess,
                           .legs = {route->detour.legs[0], route->detour.legs[1]}};
        route_ramp(route, &shortest, route->tie, ends, arc);
    }
}

void route_round_ellipsoid(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc) {
    const Wrap *wrap = obstacle->wrap;
    Vec3 p = vec_over(ends[0], wrap->radii), q = vec_over(ends[1], wrap->radii);
    double size = fmin(1, sqrt(fmin(vec_dot(p, p), vec_dot(q, q)))), radius = least_radius(wrap->radii);
    Line line = {.radii = vec_scale(wrap->radii, size), .along = vec_unit(vec_sub(q, p))};
    line.x[0] = vec_dot(p, line.along) / size;
    line.x[1] = vec_dot(q, line.along) / size;
    line.offset = across_line(&line, vec_scale(p, 1 / size));
    if (!(line.x[0] < 0 && line.x[1] > 0 && vec_length(line.offset) < 1)) {
        route->detour.excess = 0;
        return;
    }
    *route = (Route){0};
    if (obstacle->method == WRAP_SHORTEST && vec_dot(wrap->side, wrap->side) == 0)
        route->detour = shortest_section(&line, obstacle->plane, route, arc);
    else
        follow_opensim(obstacle, &line, ends, route, arc);
    if (size < 1)
        route_sink(route, radius * (1 - size), radius, ends, arc);
}
