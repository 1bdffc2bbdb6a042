#include "body/muscle/wrap_shapes.h"

static const double DIFFERENCE_STEP = 2e-8; // m
// The bends shrink once the stretch is nearer to changing sides than this share of the excess.
static const double TIE_WIDTH = 0.25;
// They also shrink as an end's leg falls below this share of the radius. A tangent turns ever faster as its
// end nears the surface, and the next object in a series would multiply that.
static const double SHORT_LEG = 0.5;

static void find_route(const Obstacle *obstacle, const Vec3 ends[2], Route *route, Vec3 *arc) {
    switch (obstacle->wrap->kind) {
    case WRAP_SPHERE:
        route_round_sphere(obstacle, ends, route, arc);
        break;
    case WRAP_CYLINDER:
        route_round_cylinder(obstacle, ends, route, arc);
        break;
    case WRAP_ELLIPSOID:
        route_round_ellipsoid(obstacle, ends, route, arc);
        break;
    case WRAP_TORUS:
        route_through_torus(obstacle, ends, route, arc);
        break;
    }
}

static void take_differences(const Obstacle *obstacle, const Vec3 ends[2], Detour *detour) {
    for (int i = 0; i < 2; i++) {
        double slopes[3];
        for (int k = 0; k < 3; k++) {
            Vec3 moved[2] = {ends[0], ends[1]};
            Route route;
            moved[i] = vec_step(ends[i], vec_axis(k), DIFFERENCE_STEP);
            find_route(obstacle, moved, &route, NULL);
            slopes[k] = (route.detour.excess - detour->excess) / DIFFERENCE_STEP;
        }
        detour->slopes[i] = vec_from(slopes);
    }
}

bool wrap_detour(const Obstacle *obstacle, const Vec3 ends[2], Detour *detour, Vec3 *arc) {
    Route route;
    find_route(obstacle, ends, &route, arc);
    if (!(route.detour.excess > 0))
        return false;
    *detour = route.detour;
    if (route.has_slopes)
        return true;
    Obstacle held = *obstacle; // at a minimum, the plane's own change costs nothing
    if (obstacle->wrap->kind == WRAP_ELLIPSOID)
        held.plane = route.plane;
    take_differences(&held, ends, detour);
    return true;
}

bool wrap_deflect(const Obstacle *obstacle, const Vec3 ends[2], Detour *detour, Vec3 *arc) {
    Route route;
    find_route(obstacle, ends, &route, arc);
    if (!(route.detour.excess > 0))
        return false;
    *detour = route.detour;
    double radius = fmin(obstacle->wrap->radii.x, obstacle->wrap->radii.z);
    double share = (1 - smooth_fall(route.tie / (TIE_WIDTH * detour->excess))) *
                   (1 - smooth_fall(fmin(detour->legs[0], detour->legs[1]) / (SHORT_LEG * radius)));
    for (int i = 0; i < 2; i++)
        detour->bends[i] = vec_scale(detour->bends[i], share);
    return true;
}

int wrap_crossing(const Wrap *wrap, const Vec3 ends[2]) {
    Vec3 along = vec_sub(ends[1], ends[0]);
    return (wrap->kind == WRAP_TORUS ? along.z : vec_cross(wrap->side, along).z) > 0 ? 1 : -1;
}

double wrap_clearance(const Wrap *wrap, const Vec3 ends[2]) {
    Vec3 kept = {1, 1, wrap->kind != WRAP_CYLINDER};
    Vec3 start = vec_times(ends[0], kept), along = vec_times(vec_sub(ends[1], ends[0]), kept);
    double share = vec_dot(along, along) > 0 ? -vec_dot(start, along) / vec_dot(along, along) : 0;
    return vec_length(vec_step(start, along, clamp(share, 0, 1)));
}

bool wrap_contains(const Wrap *wrap, Vec3 point) {
    if (wrap->kind == WRAP_CYLINDER)
        return hypot(point.x, point.y) < wrap->radii.x && fabs(point.z) < wrap->radii.z;
    return wrap->kind != WRAP_TORUS && vec_length(vec_over(point, wrap->radii)) < 1;
}

double wrap_station(const Wrap *wrap, const Vec3 ends[2]) {
    double half_length = wrap->kind == WRAP_CYLINDER ? wrap->radii.z : 0, distances[2];
    for (int i = 0; i < 2; i++)
        distances[i] = vec_distance(ends[i], vec3(0, 0, clamp(ends[i].z, -half_length, half_length)));
    return distances[0] / fmax(distances[0] + distances[1], 1e-12);
}
