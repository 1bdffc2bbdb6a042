#include "body/muscle/wrap.h"

// Where OpenSim drops a wrap at once, it fades here: as an end sinks this share of the radius into the
// object,
static const double SINKING = 0.3;
// as the contact slides this many radii off the end of a cylinder,
static const double OVERHANG = 0.5;
// and as an end comes within this angle of lying straight opposite a cylinder's side.
static const double OPPOSITION = 15 * DEGREE;
// A cylinder has taken hold of a path once the detour is this share of its radius.
static const double HOLD = 0.25;
static const double LEAST_LIFT = 0.1, DIFFERENCE_STEP = 2e-8;
enum { SECTIONS = 8 };

// From 1 at zero down to 0 at one, with no kink.
static double fade(double t) {
    t = clamp(t, 0, 1);
    return 1 - t * t * (3 - 2 * t);
}

static void blend_arc(Vec3 *arc, const Vec3 ends[2], double weight) {
    Vec3 along = vec_unit(vec_sub(ends[1], ends[0]));
    for (int i = 0; arc && i < ARC_POINTS; i++)
        arc[i] = vec_lerp(vec_step(ends[0], along, vec_dot(vec_sub(arc[i], ends[0]), along)), arc[i], weight);
}

// Two ends as seen along a cylinder's axis.
typedef struct {
    double radius, tangents[2], shadows; // the length of each end's tangent, and the angle that the two save
    double start;                        // the first end's bearing
} Bearings;

// The helix that sweeps through `sweep` from the first end's bearing to the second's. Returns whether
// `slopes` are right, which they are not while it fades off the cylinder's end.
static bool helix(const Wrap *wrap, const Vec3 ends[2], const Bearings *b, double sweep, Detour *detour,
                  Vec3 *arc) {
    double contact = fabs(sweep) - b->shadows, hand = sweep > 0 ? 1 : -1;
    *detour = (Detour){0};
    if (contact <= 0)
        return true;
    double flat = b->tangents[0] + b->radius * contact + b->tangents[1], rise = ends[1].z - ends[0].z;
    double heights[2] = {ends[0].z + rise * b->tangents[0] / flat, ends[1].z - rise * b->tangents[1] / flat};
    double overhang = fmax(fmin(heights[0], heights[1]), -fmax(heights[0], heights[1])) - wrap->radii.z;
    double weight = fade(overhang / (OVERHANG * wrap->radii.x)), length = sqrt(flat * flat + rise * rise);
    Vec3 straight = vec_sub(ends[1], ends[0]);
    detour->excess = weight * (length - vec_length(straight));
    for (int i = 0; arc && i < ARC_POINTS && weight > 0; i++) {
        double t = i / (ARC_POINTS - 1.0),
               bearing = b->start + hand * (atan2(b->tangents[0], b->radius) + t * contact);
        arc[i] = vec3(b->radius * cos(bearing), b->radius * sin(bearing), lerp(heights[0], heights[1], t));
    }
    blend_arc(weight > 0 ? arc : NULL, ends, weight);
    for (int i = 0; i < 2; i++) { // each end is pulled along its tangent
        double sign = i ? 1 : -1, out = b->tangents[i], round = sign * hand * b->radius;
        double scale = flat / length / (ends[i].x * ends[i].x + ends[i].y * ends[i].y);
        Vec3 away = {scale * (out * ends[i].x - round * ends[i].y),
                     scale * (out * ends[i].y + round * ends[i].x), sign * rise / length};
        detour->legs[i] = b->tangents[i] * length / flat;
        detour->slopes[i] = detour->bends[i] = vec_scale(vec_step(away, vec_unit(straight), -sign), weight);
    }
    return weight == 0 || weight == 1;
}

// A side makes the path pass there: it may not cross the ray from the axis in the opposite direction.
// Returns whether the slopes are set.
static bool round_cylinder(const Wrap *wrap, const Vec3 ends[2], Detour *detour, Vec3 *arc) {
    const Vec3 *p = &ends[0], *q = &ends[1];
    bool sided = wrap->side.x != 0 || wrap->side.y != 0;
    double cross = p->x * q->y - p->y * q->x, dot = p->x * q->x + p->y * q->y;
    double squares[2] = {p->x * p->x + p->y * p->y, q->x * q->x + q->y * q->y};
    double across[2] = {wrap->side.x * p->y - wrap->side.y * p->x, wrap->side.x * q->y - wrap->side.y * q->x};
    bool misses = dot >= fmin(squares[0], squares[1]) ||
                  cross * cross >= square(wrap->radii.x) * (squares[0] + squares[1] - 2 * dot);
    bool wrong_side = sided && across[0] * across[1] < 0 && cross * across[0] > 0;
    *detour = (Detour){0};
    if (misses && !wrong_side)
        return true;
    double reach =
        fmin(square(wrap->radii.x), fmin(squares[0], squares[1])); // it shrinks to an end inside it
    Bearings b = {.radius = reach < square(wrap->radii.x) ? sqrt(reach) : wrap->radii.x,
                  .start = arc ? atan2(p->y, p->x) : 0};
    double weight = fade((1 - b.radius / wrap->radii.x) / SINKING), sweep = atan2(cross, dot), commitment = 0;
    if (weight == 0)
        return true;
    for (int i = 0; i < 2; i++)
        b.tangents[i] = sqrt(squares[i] - reach);
    b.shadows = atan2(b.radius * (b.tangents[0] + b.tangents[1]), reach - b.tangents[0] * b.tangents[1]);
    if (wrong_side) {
        commitment = 1;
        for (int i = 0; i < 2; i++) {
            double behind = -wrap->side.x * ends[i].x - wrap->side.y * ends[i].y;
            if (fabs(across[i]) < behind * tan(OPPOSITION))
                commitment *= 1 - fade(atan2(fabs(across[i]), behind) / OPPOSITION);
        }
    }
    Detour shorter = {0}, longer = {0};
    bool exact = commitment == 1 || helix(wrap, ends, &b, sweep, &shorter, arc);
    if (commitment > 0)
        exact = helix(wrap, ends, &b, sweep - copysign(2 * M_PI, sweep), &longer, arc) && commitment == 1;
    *detour = commitment == 1 ? longer : shorter;
    detour->excess = weight * lerp(shorter.excess, longer.excess, commitment);
    for (int i = 0; i < 2; i++) {
        detour->bends[i] = vec_scale(vec_lerp(shorter.bends[i], longer.bends[i], commitment), weight);
        detour->legs[i] = lerp(shorter.legs[i] * shorter.excess, longer.legs[i] * longer.excess, commitment) *
                          weight / (detour->excess + 1e-300);
    }
    blend_arc(detour->excess > 0 ? arc : NULL, ends, weight * (longer.excess > 0 ? commitment : 1));
    return exact && weight == 1;
}

// An ellipsoid is wrapped in a plane through the two ends. Scaled to a unit ball, its sections are circles.
typedef struct {
    Vec3 start, along, first, second; // the line; and two directions across it, `first` toward the side
    double length, radius, weight;
    double lean; // the angle of a sided wrap's plane from `first`
} Chord;

// False if the stretch misses the ellipsoid.
static bool find_chord(const Wrap *wrap, const Vec3 ends[2], Vec3 toward, Chord *chord) {
    Vec3 p = vec_over(ends[0], wrap->radii), q = vec_over(ends[1], wrap->radii);
    chord->start = p;
    chord->length = vec_distance(p, q);
    chord->along = vec_unit(vec_sub(q, p));
    chord->radius = fmin(1, fmin(vec_length(p), vec_length(q)));
    chord->weight = fade((1 - chord->radius) / SINKING);
    chord->second = vec_unit(vec_cross(chord->along, toward));
    chord->first = vec_cross(chord->second, chord->along);
    double nearest = -vec_dot(p, chord->along);
    Vec3 offset = vec_step(p, chord->along, nearest);
    double depth = 1 - vec_length(offset) / chord->radius;
    if (!(chord->weight > 0 && nearest > 0 && nearest < chord->length && depth > 0))
        return false;
    // As in OpenSim, the plane passes through the centre, and a line that has sunk past the middle is lifted
    // as if mirrored. Near the far surface the plane turns aside, so that the path slips off and does not
    // jump.
    double height = vec_dot(offset, chord->first),
           lift = height > 0 ? height : -height * (1 - fade(depth / SINKING));
    chord->lean = atan2(vec_dot(offset, chord->second), hypot(lift, LEAST_LIFT * depth));
    return true;
}

// The excess in the half plane at `angle` about the line.
static double section(const Wrap *wrap, const Chord *chord, double angle, Vec3 *arc) {
    static const double NODES[] = {0.0694318442, 0.3300094782, 0.6699905218, 0.9305681558}; // Gauss-Legendre
    static const double WEIGHTS[] = {0.1739274226, 0.3260725774, 0.3260725774, 0.1739274226};
    Vec3 out = vec_step(vec_scale(chord->first, cos(angle)), chord->second, sin(angle));
    double xs[2] = {vec_dot(chord->start, chord->along)}, y = vec_dot(chord->start, out), turns[2];
    double radius =
        sqrt(fmax(0, square(chord->radius) - vec_dot(chord->start, chord->start) + xs[0] * xs[0] + y * y));
    Vec3 u = vec_times(chord->along, wrap->radii), v = vec_times(out, wrap->radii);
    double uu = vec_dot(u, u), uv = vec_dot(u, v), vv = vec_dot(v, v), length = 0;
    xs[1] = xs[0] + chord->length;
    for (int i = 0; i < 2; i++) { // angles run from `out` toward `along`
        double tangent = sqrt(fmax(0, xs[i] * xs[i] + y * y - radius * radius)),
               signed_tangent = i ? -tangent : tangent;
        double s = xs[i] * radius + y * signed_tangent, c = y * radius - xs[i] * signed_tangent;
        turns[i] = atan2(s, c);
        length += tangent * sqrt((uu * c * c - 2 * uv * c * s + vv * s * s) / (s * s + c * c + 1e-300));
    }
    for (int k = 0; k < COUNT(NODES); k++) {
        double turn = lerp(turns[0], turns[1], NODES[k]), s = sin(turn), c = cos(turn);
        length +=
            WEIGHTS[k] * radius * (turns[1] - turns[0]) * sqrt(uu * c * c - 2 * uv * c * s + vv * s * s);
    }
    for (int i = 0; arc && i < ARC_POINTS; i++) {
        double turn = lerp(turns[0], turns[1], i / (ARC_POINTS - 1.0));
        arc[i] = vec_step(vec_step(vec_times(chord->start, wrap->radii), u, radius * sin(turn) - xs[0]), v,
                          radius * cos(turn) - y);
    }
    return chord->weight * (length - chord->length * sqrt(uu));
}

// Closes in on a minimum by ever finer parabolas.
static double refine_section(const Wrap *wrap, const Chord *chord, double step, double *angle, double least) {
    for (int round = 0; round < 12 && step > 2e-3; round++) {
        double before = section(wrap, chord, *angle - step, NULL),
               after = section(wrap, chord, *angle + step, NULL);
        double bend = before + after - 2 * least;
        double move = bend > 0 ? clamp(step * (before - after) / (2 * bend), -step, step)
                               : copysign(step, before - after);
        double trial = section(wrap, chord, *angle + move, NULL);
        step = trial < least ? clamp(fabs(move), step / 12, step) : step / 4;
        if (trial < least) {
            least = trial;
            *angle += move;
        }
    }
    return least;
}

static double shortest_section(const Wrap *wrap, const Chord *chord) {
    double step = 2 * M_PI / SECTIONS, excess[SECTIONS], least = INFINITY, best = 0;
    for (int i = 0; i < SECTIONS; i++)
        excess[i] = section(wrap, chord, i * step, NULL);
    for (int i = 0; i < SECTIONS; i++) {
        if (excess[(i + SECTIONS - 1) % SECTIONS] < excess[i] || excess[(i + 1) % SECTIONS] < excess[i])
            continue;
        double angle = i * step, found = refine_section(wrap, chord, step / 2, &angle, excess[i]);
        best = found < least ? angle : best;
        least = fmin(least, found);
    }
    return best;
}

// What stays fixed while the slopes are taken by differences. With no side the plane is the shortest way
// round, so its own change costs nothing.
typedef struct {
    bool sided;
    Vec3 toward;
    double angle;
} Plane;

static double excess_at(const Wrap *wrap, const Vec3 ends[2], const Plane *plane) {
    Chord chord;
    Detour detour;
    if (plane)
        return find_chord(wrap, ends, plane->toward, &chord)
                   ? section(wrap, &chord, plane->sided ? chord.lean : plane->angle, NULL)
                   : 0;
    round_cylinder(wrap, ends, &detour, NULL);
    return detour.excess;
}

static void take_differences(const Wrap *wrap, const Vec3 ends[2], const Plane *plane, Detour *detour) {
    for (int i = 0; i < 2; i++) {
        double slopes[3];
        for (int k = 0; k < 3; k++) {
            Vec3 moved[2] = {ends[0], ends[1]};
            moved[i] = vec_step(ends[i], vec_axis(k), DIFFERENCE_STEP);
            slopes[k] = (excess_at(wrap, moved, plane) - detour->excess) / DIFFERENCE_STEP;
        }
        detour->slopes[i] = vec_from(slopes);
    }
}

static bool round_ellipsoid(const Wrap *wrap, const Vec3 ends[2], Detour *detour, Vec3 *arc) {
    Vec3 along = vec_over(vec_sub(ends[1], ends[0]), wrap->radii);
    bool sided = vec_length(vec_cross(along, wrap->side)) > 0;
    Plane plane = {sided, sided ? wrap->side : vec_across(along), 0};
    Chord chord;
    if (!find_chord(wrap, ends, plane.toward, &chord))
        return false;
    plane.angle = sided ? chord.lean
                  : wrap->kind == WRAP_SPHERE
                      ? atan2(vec_dot(chord.start, chord.second), vec_dot(chord.start, chord.first))
                      : shortest_section(wrap, &chord);
    detour->excess = section(wrap, &chord, plane.angle, arc);
    blend_arc(arc, ends, chord.weight);
    take_differences(wrap, ends, &plane, detour);
    return true;
}

// The great circle round a sphere with no side, in closed form. False if an end is inside or the stretch
// passes through the centre.
static bool round_sphere(double radius, const Vec3 ends[2], Detour *detour) {
    double squares[2] = {vec_dot(ends[0], ends[0]), vec_dot(ends[1], ends[1])},
           dot = vec_dot(ends[0], ends[1]);
    double cross = vec_length(vec_cross(ends[0], ends[1])), reach = radius * radius;
    if (!(squares[0] > reach && squares[1] > reach && cross > 1e-6 * reach))
        return false;
    double tangents[2] = {sqrt(squares[0] - reach), sqrt(squares[1] - reach)};
    double cosine = reach - tangents[0] * tangents[1], sine = radius * (tangents[0] + tangents[1]);
    double contact_sine = cross * cosine - dot * sine;
    detour->excess = 0;
    if (contact_sine <= 0)
        return true;
    Vec3 straight = vec_sub(ends[1], ends[0]);
    double length = vec_length(straight);
    detour->excess =
        tangents[0] + tangents[1] + radius * atan2(contact_sine, dot * cosine + cross * sine) - length;
    for (int i = 0; i < 2; i++) {
        Vec3 away = vec_step(vec_scale(ends[i], (tangents[i] + radius * dot / cross) / squares[i]), ends[!i],
                             -radius / cross);
        detour->slopes[i] = vec_step(away, straight, (i ? -1 : 1) / length);
    }
    return true;
}

Vec3 wrap_unroll(const Wrap *cylinder, const Vec3 ends[2], int end) {
    Detour detour;
    round_cylinder(cylinder, ends, &detour, NULL);
    Vec3 straight = vec_sub(ends[!end], ends[end]);
    double reach = lerp(detour.legs[!end], vec_length(straight) + detour.excess,
                        fade(detour.excess / (HOLD * cylinder->radii.x)));
    return vec_step(ends[!end], vec_unit(vec_add(vec_unit(straight), detour.bends[!end])), -reach);
}

void wrap_roll_up(const Wrap *cylinder, const Vec3 ends[2], int end, Vec3 slope, Vec3 slopes[2]) {
    Vec3 unrolled = wrap_unroll(cylinder, ends, end);
    for (int k = 0; k < 6; k++) {
        Vec3 moved[2] = {ends[0], ends[1]};
        moved[k / 3] = vec_step(ends[k / 3], vec_axis(k % 3), DIFFERENCE_STEP);
        double change = vec_dot(slope, vec_sub(wrap_unroll(cylinder, moved, end), unrolled));
        slopes[k / 3] = vec_step(slopes[k / 3], vec_axis(k % 3), change / DIFFERENCE_STEP);
    }
}

bool wrap_detour(const Wrap *wrap, const Vec3 ends[2], Detour *detour, Vec3 *arc) {
    if (wrap->kind == WRAP_SPHERE && !arc && vec_dot(wrap->side, wrap->side) == 0 &&
        round_sphere(wrap->radii.x, ends, detour))
        return detour->excess > 0;
    if (wrap->kind != WRAP_CYLINDER)
        return round_ellipsoid(wrap, ends, detour, arc);
    if (!round_cylinder(wrap, ends, detour, arc) && detour->excess > 0)
        take_differences(wrap, ends, NULL, detour);
    return detour->excess > 0;
}
