#include "body/muscle/wrap_plane.h"

// The hybrid method is the fan while the cosine between the line and its nearest axis is below the first of
// these, and the axial method above the second.
static const double FAN_COSINE = 0.7073, AXIAL_COSINE = 0.9;
// It also turns to the fan as the axial method's point comes within this share of the chord's ends.
static const double CHORD_END = 0.3;
static const double FAN_BLUR = 0.002; // share of the chord
static const Vec3 ONES = {1, 1, 1};
enum { FAN_POINTS = 16, NO_AXIS = -1 };

// The surface's nearest point to x has the coordinates a² x / (a² - m² + λ), for half axes a of which m is
// the least. λ / m falls to zero on the medial surface, where the nearest point jumps across the ellipsoid.
typedef struct {
    Vec3 x;        // m
    double lambda; // m²
    Vec3 scales;   // 1 / (a² - m² + λ); times x, they give the outward normal at the nearest point
} Projection;

// Completes each projection from its x. `blur`, in m, is a fourth coordinate along one more least axis, which
// smooths the jump. The condition 1 / |a scales x| = 1 is concave and nearly linear in λ, so Newton's method
// rises straight to the root. The points take each step together, which lets their divisions overlap.
static void project(Vec3 radii, double blur, Projection *points, int count) {
    double least = least_radius(radii);
    Vec3 offsets = vec_times(vec_step(radii, ONES, -least), vec_step(radii, ONES, least));
    for (Projection *p = points; p < points + count; p++) {
        p->lambda = least * blur;
        for (int i = 0; i < 3; i++) {
            double bound = fabs(vec_at(radii, i) * vec_at(p->x, i)) - vec_at(offsets, i);
            p->lambda = bound > p->lambda ? bound : p->lambda;
        }
    }
    bool moving = true;
    for (int round = 0; round < 80 && moving; round++) {
        moving = false;
        for (Projection *p = points; p < points + count; p++) {
            Vec3 scales = vec_over(ONES, vec_step(offsets, ONES, p->lambda));
            Vec3 terms = vec_times(vec_times(radii, p->x), scales);
            double per_lambda = 1 / p->lambda, fourth = square(least * blur * per_lambda);
            double sum = vec_dot(terms, terms) + fourth;
            double step =
                sum * (sqrt(sum) - 1) / (vec_dot(vec_times(terms, terms), scales) + fourth * per_lambda);
            p->lambda += step;
            moving |= step > 1e-7 * p->lambda;
        }
    }
    for (Projection *p = points; p < points + count; p++)
        p->scales = vec_over(ONES, vec_step(offsets, ONES, p->lambda));
}

// The nearest point of the surface; or, unless `flat` is NO_AXIS, of its section across that axis. `margin`
// is that of x itself.
static WrapPlane nearest_point(Vec3 radii, Vec3 x, int flat, double margin) {
    if (flat != NO_AXIS) { // a long axis with no coordinate takes no part
        radii = vec_step(radii, vec_axis(flat), radii.x + radii.y + radii.z);
        x = vec_step(x, vec_axis(flat), -vec_at(x, flat));
    }
    Projection found = {.x = x};
    project(radii, 1e-12, &found, 1);
    return (WrapPlane){vec_times(vec_times(radii, radii), vec_times(x, found.scales)),
                       fmin(margin, found.lambda / least_radius(radii))};
}

// Where the normals turn fastest, from 0 to 1 along the chord: about where the normal is shortest.
static double sharpest_turn(Vec3 radii, const Vec3 chord[2], double blur) {
    double t = 0.5;
    for (int round = 0; round < 3; round++) {
        Projection found = {.x = vec_lerp(chord[0], chord[1], t)};
        project(radii, blur, &found, 1);
        Vec3 start = vec_times(chord[0], found.scales),
             along = vec_times(vec_sub(chord[1], chord[0]), found.scales);
        t = clamp(-vec_dot(start, along) / vec_dot(along, along), 0, 1);
    }
    return t;
}

// Steps from the chord's middle along the mean of the normals at the chord's nearest points on the surface.
// The samples crowd toward the sharpest turn, so that a few do for OpenSim's 300.
static WrapPlane fan(Vec3 radii, const Vec3 chord[2]) {
    double blur = FAN_BLUR * vec_distance(chord[0], chord[1]) + 1e-12,
           turn = sharpest_turn(radii, chord, blur);
    double weights[FAN_POINTS];
    Projection points[FAN_POINTS];
    for (int i = 0; i < FAN_POINTS; i++) {
        double u = (2 * i + 1.0) / FAN_POINTS - 1, reach = u < 0 ? -turn : 1 - turn;
        points[i].x = vec_lerp(chord[0], chord[1], turn + reach * u * u);
        weights[i] = 4 * reach * u / FAN_POINTS;
    }
    project(radii, blur, points, FAN_POINTS);
    Vec3 mean = {0};
    for (int i = 0; i < FAN_POINTS; i++) {
        Vec3 normal = vec_times(points[i].x, points[i].scales);
        mean = vec_step(mean, normal,
                        weights[i] / sqrt(vec_dot(normal, normal) + square(blur / points[i].lambda)));
    }
    Vec3 outside = vec_step(vec_lerp(chord[0], chord[1], 0.5), vec_unit(mean), vec_dot(radii, ONES) / 3);
    return nearest_point(radii, outside, NO_AXIS, vec_length(mean) * least_radius(radii));
}

// A point on the wrong half is mirrored, and is drawn back to the rim of that half by the fan's share.
static WrapPlane keep_to_side(Vec3 radii, Vec3 side, double axial_share, WrapPlane plane) {
    double height = vec_dot(vec_over(plane.point, radii), side);
    if (height >= 0)
        return plane;
    Vec3 mirrored = vec_step(plane.point, vec_times(side, radii), -height * (1 + fmin(1, fabs(axial_share))));
    if (axial_share >= 1)
        return (WrapPlane){mirrored, plane.margin};
    plane = nearest_point(radii, mirrored, NO_AXIS, plane.margin);
    if (axial_share > 0)
        return plane;
    int flat = NO_AXIS;
    for (int i = 0; i < 3; i++)
        flat = fabs(vec_at(side, i)) == 1 ? i : flat;
    Vec3 rim = vec_step(mirrored, vec_times(side, radii), -vec_dot(vec_over(mirrored, radii), side));
    return nearest_point(radii, rim, flat, plane.margin);
}

WrapPlane wrap_plane(Vec3 radii, Vec3 side, WrapMethod method, const Vec3 chord[2]) {
    Vec3 along = vec_sub(chord[1], chord[0]);
    double length = vec_length(along), cosines[3];
    int axis = 0;
    for (int i = 0; i < 3; i++) {
        cosines[i] = fabs(vec_at(along, i)) / length;
        axis = cosines[i] > cosines[axis] ? i : axis;
    }
    // The axial method starts from where the line crosses the ellipsoid's middle, across the nearest axis.
    double t = -vec_at(chord[0], axis) / vec_at(along, axis), inside = fmin(t, 1 - t);
    Vec3 crossing = vec_step(chord[0], along, t);
    double axial_share = (cosines[axis] - FAN_COSINE) / (AXIAL_COSINE - FAN_COSINE);
    if (method == WRAP_HYBRID && axial_share > 0)
        axial_share *= clamp(inside / CHORD_END, -1, 1);

    WrapPlane plane;
    if (method == WRAP_MIDPOINT) {
        plane = nearest_point(radii, vec_lerp(chord[0], chord[1], 0.5), NO_AXIS, INFINITY);
    } else if (method == WRAP_AXIAL) {
        double lead = cosines[axis] - fmax(cosines[(axis + 1) % 3], cosines[(axis + 2) % 3]);
        plane = nearest_point(radii, crossing, axis, fmin(lead * least_radius(radii), fabs(inside) * length));
        double height = vec_dot(vec_over(plane.point, radii), side);
        if (inside < 0 && vec_dot(side, side) > 0)
            plane.margin = fmin(plane.margin, fabs(height) * least_radius(radii));
        if (inside < 0 && height >= 0) // from outside, the nearest point lies toward the centre
            plane.point = vec_lerp(plane.point, crossing, 2);
    } else if (axial_share <= 0) {
        plane = fan(radii, chord);
    } else {
        plane = nearest_point(radii, crossing, axis, INFINITY);
        if (axial_share < 1) {
            WrapPlane other = fan(radii, chord);
            plane = nearest_point(radii, vec_lerp(other.point, plane.point, axial_share), NO_AXIS,
                                  fmin(plane.margin / axial_share, other.margin / (1 - axial_share)));
        }
    }
    return keep_to_side(radii, side, axial_share, plane);
}
