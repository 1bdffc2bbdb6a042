#include "body/muscle/wrap_series.h"

static const double DIFFERENCE_STEP = 2e-8, DIFFERENCE_TURN = 2e-7; // m, rad
static const double FIRM_BEND = 0.3;                                // rad
static const double SETBACK = 0.2; // share of the way from the contact back to the end
enum { PASSES = 3 };

// One object's part of the stretch. Each pair is for the two ends.
typedef struct {
    Vec3 ends[2];      // what it wraps between: the true ends, or its neighbours' stand-ins for them
    Vec3 stand_ins[2]; // what it hands its neighbours in place of those
    double excess;     // m
    bool stale;        // its ends have moved since it was wrapped
    bool touched;      // in any pass
} Part;

// An end's stand-in lies on the line of the leg from the other end to the contact. While the object barely
// bends the path it is as far off as the end itself, so that nothing jumps as the path lifts off. By a firm
// bend it has moved up toward the contact, where the passes settle soonest; but it stays set back, since the
// contact may lie inside the next object.
static void wrap_part(const Series *series, int k, Part *part, Arc *arc) {
    const Frame *frame = &series->frames[k];
    Vec3 ends[2] = {frame_unapply(frame, part->ends[0]), frame_unapply(frame, part->ends[1])};
    Detour detour;
    bool touches = wrap_deflect(&series->obstacles[k], ends, &detour, arc ? arc->points : NULL);
    part->stale = false;
    part->touched |= touches;
    part->excess = touches ? detour.excess : 0;
    part->stand_ins[0] = part->ends[0];
    part->stand_ins[1] = part->ends[1];
    if (arc)
        arc->touches = touches;
    if (!touches)
        return;
    Vec3 straight = vec_sub(ends[1], ends[0]);
    double length = vec_length(straight), bend = vec_length(vec_add(detour.bends[0], detour.bends[1]));
    double setback = lerp(SETBACK, 1, smooth_fall(bend / FIRM_BEND));
    for (int i = 0; i < 2; i++) {
        Vec3 away = vec_unit(vec_step(detour.bends[i], straight, (i ? 1 : -1) / length));
        double reach = lerp(detour.legs[i], length + detour.excess, setback);
        part->stand_ins[!i] = frame_apply(frame, vec_step(ends[i], away, -reach));
    }
    for (int i = 0; arc && i < ARC_POINTS; i++)
        arc->points[i] = frame_apply(frame, arc->points[i]);
}

static void move_end(Part *part, int end, Vec3 to) {
    part->stale |= to.x != part->ends[end].x || to.y != part->ends[end].y || to.z != part->ends[end].z;
    part->ends[end] = to;
}

// Passes run forward and backward in turn, and the last runs forward.
static void settle(const Series *series, Part *parts, Arc *arcs) {
    for (int k = 0; k < series->count; k++)
        parts[k] = (Part){.ends = {series->ends[0], series->ends[1]}, .stale = true};
    for (int pass = 0; pass < PASSES; pass++) {
        int behind = pass % 2; // the end that the pass comes from
        for (int i = 0; i < series->count; i++) {
            int k = behind ? series->count - 1 - i : i;
            if (i > 0)
                move_end(&parts[k], behind, parts[behind ? k + 1 : k - 1].stand_ins[behind]);
            if (parts[k].stale)
                wrap_part(series, k, &parts[k], arcs ? &arcs[k] : NULL);
        }
    }
}

static void remove_untouched(Series *series) {
    Part parts[MOST_PATH_WRAPS];
    settle(series, parts, NULL);
    int kept = 0;
    for (int k = 0; k < series->count; k++)
        if (parts[k].touched) {
            series->obstacles[kept] = series->obstacles[k];
            series->frames[kept++] = series->frames[k];
        }
    series->count = kept;
}

static bool holds_centre(const Wrap *outer, const Wrap *inner, const Frame *rest_frames) {
    Vec3 centre = frame_apply(&rest_frames[inner->bone], inner->frame.origin);
    return wrap_contains(outer,
                         frame_unapply(&outer->frame, frame_unapply(&rest_frames[outer->bone], centre)));
}

static Series without(Series series, int k) {
    for (series.count--; k < series.count; k++) {
        series.obstacles[k] = series.obstacles[k + 1];
        series.frames[k] = series.frames[k + 1];
    }
    return series;
}

static void remove_nested(Series *series, const Frame *rest_frames) {
    for (int i = 0; i < series->count; i++)
        for (int k = 0; k < series->count; k++) {
            if (i == k || !holds_centre(series->obstacles[i].wrap, series->obstacles[k].wrap, rest_frames))
                continue;
            Series choices[2] = {without(*series, i), without(*series, k)};
            remove_nested(&choices[0], rest_frames);
            remove_nested(&choices[1], rest_frames);
            *series = choices[series_excess(&choices[1], NULL) > series_excess(&choices[0], NULL)];
            return;
        }
}

void series_prune(Series *series, const Frame *rest_frames) {
    remove_nested(series, rest_frames);
    remove_untouched(series);
}

// Each part adds its wrapped length, less the piece that the next part takes over.
double series_excess(const Series *series, Arc *arcs) {
    Part parts[MOST_PATH_WRAPS];
    settle(series, parts, arcs);
    double excess = -vec_distance(series->ends[0], series->ends[1]);
    for (int k = 0; k < series->count; k++) {
        excess += vec_distance(parts[k].ends[0], parts[k].ends[1]) + parts[k].excess;
        if (k + 1 < series->count)
            excess -= vec_distance(parts[k].stand_ins[0], parts[k].ends[1]);
    }
    return excess;
}

Vec3 series_end_slope(const Series *series, double excess, int end) {
    Series moved = *series;
    double slopes[3];
    for (int i = 0; i < 3; i++) {
        moved.ends[end] = vec_step(series->ends[end], vec_axis(i), DIFFERENCE_STEP);
        slopes[i] = (series_excess(&moved, NULL) - excess) / DIFFERENCE_STEP;
    }
    return vec_from(slopes);
}

Spatial series_bone_slope(const Series *series, double excess, int bone) {
    Series moved = *series;
    Vec3 pivot = series->ends[0];
    double slopes[6]; // by three shifts, and three turns about the pivot
    for (int i = 0; i < 6; i++) {
        Frame motion = {.rotation = FRAME_IDENTITY.rotation,
                        .origin = vec_scale(vec_axis(i % 3), DIFFERENCE_STEP)};
        if (i >= 3) {
            motion.rotation = rotation_about(vec_axis(i % 3), DIFFERENCE_TURN);
            motion.origin = vec_sub(pivot, mat_apply(&motion.rotation, pivot));
        }
        for (int k = 0; k < series->count; k++)
            if (series->obstacles[k].wrap->bone == bone)
                moved.frames[k] = frame_mul(motion, series->frames[k]);
        slopes[i] = (series_excess(&moved, NULL) - excess) / (i < 3 ? DIFFERENCE_STEP : DIFFERENCE_TURN);
    }
    Spatial wrench = wrench_at(pivot, vec_from(slopes));
    wrench.angular = vec_add(wrench.angular, vec_from(slopes + 3));
    return wrench;
}
