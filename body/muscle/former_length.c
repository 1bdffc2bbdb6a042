#include "body/muscle/former_length.h"

#include "body/muscle/wrap_shapes.h"

static const double SINKING = 0.3, OVERHANG = 0.5, HOLD = 0.25; // shares of the radius
static const double OPPOSITION = 15 * DEGREE, LEAST_LIFT = 0.1;

// The helix through `sweep`, which fades as it leaves the cylinder's end.
static Detour helix(const Wrap *wrap, const Vec3 ends[2], double radius, double sweep) {
    double tangents[2], hand = sweep > 0 ? 1 : -1, contact = fabs(sweep);
    for (int i = 0; i < 2; i++) {
        tangents[i] = sqrt(fmax(0, square(ends[i].x) + square(ends[i].y) - radius * radius));
        contact -= atan2(tangents[i], radius);
    }
    if (contact <= 0)
        return (Detour){0};
    Vec3 straight = vec_sub(ends[1], ends[0]);
    double flat = tangents[0] + radius * contact + tangents[1], rise = straight.z, length = hypot(flat, rise);
    double heights[2] = {ends[0].z + rise * tangents[0] / flat, ends[1].z - rise * tangents[1] / flat};
    double overhang = fmax(fmin(heights[0], heights[1]), -fmax(heights[0], heights[1])) - wrap->radii.z;
    double weight = smooth_fall(overhang / (OVERHANG * wrap->radii.x));
    Detour detour = {.excess = weight * (length - vec_length(straight))};
    for (int i = 0; i < 2; i++) {
        double sign = i ? 1 : -1, round = sign * hand * radius;
        double scale = flat / length / (square(ends[i].x) + square(ends[i].y));
        Vec3 away = {scale * (tangents[i] * ends[i].x - round * ends[i].y),
                     scale * (tangents[i] * ends[i].y + round * ends[i].x), sign * rise / length};
        detour.legs[i] = tangents[i] * length / flat;
        detour.bends[i] = vec_scale(vec_step(away, vec_unit(straight), -sign), weight);
    }
    return detour;
}

static Detour round_cylinder(const Wrap *wrap, const Vec3 ends[2]) {
    double cross = vec_cross(ends[0], ends[1]).z, dot = ends[0].x * ends[1].x + ends[0].y * ends[1].y;
    double across[2] = {vec_cross(wrap->side, ends[0]).z, vec_cross(wrap->side, ends[1]).z};
    double radius = fmin(wrap->radii.x, fmin(hypot(ends[0].x, ends[0].y), hypot(ends[1].x, ends[1].y)));
    double weight = smooth_fall((1 - radius / wrap->radii.x) / SINKING), sweep = atan2(cross, dot);
    double hold = across[0] * across[1] < 0 && cross * across[0] > 0;
    for (int i = 0; i < 2; i++)
        hold *= 1 - smooth_fall(atan2(fabs(across[i]), -wrap->side.x * ends[i].x - wrap->side.y * ends[i].y) /
                                OPPOSITION);
    if (weight == 0)
        return (Detour){0};
    Detour shorter = helix(wrap, ends, radius, sweep),
           longer = helix(wrap, ends, radius, sweep - copysign(2 * M_PI, sweep));
    Detour detour = {.excess = weight * lerp(shorter.excess, longer.excess, hold)};
    for (int i = 0; i < 2 && detour.excess > 0; i++) {
        detour.bends[i] = vec_scale(vec_lerp(shorter.bends[i], longer.bends[i], hold), weight);
        detour.legs[i] = lerp(shorter.legs[i] * shorter.excess, longer.legs[i] * longer.excess, hold) *
                         weight / detour.excess;
    }
    return detour;
}

// A sphere or an ellipsoid. With a side, the plane passes near the centre.
static double round_ellipsoid(const Wrap *wrap, const Vec3 ends[2]) {
    Vec3 p = vec_over(ends[0], wrap->radii), q = vec_over(ends[1], wrap->radii),
         along = vec_unit(vec_sub(q, p));
    double size = fmin(1, fmin(vec_length(p), vec_length(q))), weight = smooth_fall((1 - size) / SINKING);
    Vec3 offset = vec_step(p, along, -vec_dot(p, along)), second = vec_unit(vec_cross(along, wrap->side)),
         first = vec_cross(second, along);
    double depth = 1 - vec_length(offset) / size, height = vec_dot(offset, first);
    if (weight == 0)
        return 0;
    double lift = height > 0 ? height : -height * (1 - smooth_fall(depth / SINKING));
    Vec3 out = vec_step(vec_scale(first, hypot(lift, LEAST_LIFT * depth)), second, vec_dot(offset, second));
    Wrap shrunk = {.kind = wrap->kind, .radii = vec_scale(wrap->radii, size)};
    Route route;
    if (wrap->kind == WRAP_SPHERE && vec_length(out) == 0)
        route_round_sphere(&(Obstacle){.wrap = &shrunk}, ends, &route, NULL);
    else
        route_round_ellipsoid(&(Obstacle){.wrap = &shrunk, .plane = out}, ends, &route, NULL);
    return weight * route.detour.excess;
}

// What another object saw in place of `end`, once the cylinder had deflected the path.
static Vec3 unroll(const Wrap *cylinder, const Detour *detour, const Vec3 ends[2], int end) {
    Vec3 straight = vec_sub(ends[end], ends[!end]);
    double reach = lerp(detour->legs[!end], vec_length(straight) + detour->excess,
                        smooth_fall(detour->excess / (HOLD * cylinder->radii.x)));
    return vec_step(ends[!end], vec_unit(vec_sub(vec_unit(straight), detour->bends[!end])), reach);
}

// The nearest cylinder leads, and the other objects' detours add as a 4-norm. `points` are the path's two.
static double stretch_excess(const Path *path, const Pose *rest, const PathPoint *points[2],
                             const Vec3 ends[2]) {
    const Wrap *wraps[MOST_PATH_WRAPS];
    Frame frames[MOST_PATH_WRAPS];
    Vec3 local[MOST_PATH_WRAPS][2];
    double distances[MOST_PATH_WRAPS][2], sum = 0;
    int count = 0, leader = -1;
    for (const PathWrap *use = path->wraps; use < path->wraps + path->wrap_count; use++) {
        if (points[0] < path->points + use->first || points[1] > path->points + use->last)
            continue;
        const Wrap *wrap = wraps[count] = &rest->skeleton->body->wraps[use->wrap];
        frames[count] = frame_mul(rest->frames[wrap->bone], wrap->frame);
        for (int i = 0; i < 2; i++) {
            local[count][i] = frame_unapply(&frames[count], ends[i]);
            distances[count][i] = vec_distance(frame_apply(&rest->frames[points[i]->bone], points[i]->at),
                                               frames[count].origin);
        }
        if (wrap->kind == WRAP_CYLINDER && (leader < 0 || distances[count][0] + distances[count][1] <
                                                              distances[leader][0] + distances[leader][1]))
            leader = count;
        count++;
    }
    Detour lead = leader < 0 ? (Detour){0} : round_cylinder(wraps[leader], local[leader]);
    for (int k = 0; k < count; k++) {
        if (k == leader)
            continue;
        if (lead.excess > 0) {
            int end = distances[k][0] < distances[leader][0];
            local[k][end] = frame_unapply(
                &frames[k], frame_apply(&frames[leader], unroll(wraps[leader], &lead, local[leader], end)));
        }
        sum += pow(wraps[k]->kind == WRAP_CYLINDER ? round_cylinder(wraps[k], local[k]).excess
                                                   : round_ellipsoid(wraps[k], local[k]),
                   4);
    }
    return lead.excess + pow(sum, 0.25);
}

double path_former_length(const Path *path, const Pose *rest) {
    Path bare = {.points = path->points, .point_count = path->point_count};
    Trace trace;
    Drawing drawing;
    path_trace(&bare, rest, &trace, &drawing);
    const PathPoint *points[MOST_PATH_POINTS];
    for (int p = 0, n = 0; p < path->point_count; p++)
        if (path_point_counts(&path->points[p], rest)) {
            points[n] = &path->points[p];
            if (n++)
                trace.length += stretch_excess(path, rest, &points[n - 2], &drawing.points[n - 2]);
        }
    return trace.length;
}
