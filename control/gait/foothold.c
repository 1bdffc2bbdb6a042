#include "control/gait/foothold.h"

// A sole lies on ground that is within the first of a straight line, and a tread is level within the
// second.
static const double KINK = 0.02, LEVEL = 0.005; // m
static const double FARTHEST = 1e8;             // m
// At an edge the ground is sampled this many times along the sole, and as closely for so many more each way.
enum { SOLE_SAMPLES = 13, MARGIN = 4, MOST_SHIFT = 9, BEYOND = MARGIN + MOST_SHIFT };
// Against one more sample of support under the sole: one in its margin, and each that it is shifted by.
static const double MARGIN_WORTH = 0.4, SHIFT_COST = 0.3;

double terrain_height(const Terrain *terrain, Vec3 near) {
    const sinew_scenery *scenery = terrain->scenery;
    if (!scenery || !scenery->ground)
        return NAN;
    near = vec_scale(near, terrain->scale);
    double height =
        scenery->ground(scenery->context, terrain->agent, (const double[]){near.x, near.y, near.z});
    return fabs(height) < FARTHEST ? height / terrain->scale : NAN;
}

double terrain_under(const Terrain *terrain, const FootShape *foot, Vec3 at, double heading) {
    Vec3 ahead = heading_direction(heading);
    return fmax(terrain_height(terrain, vec_step(at, ahead, -foot->heel)),
                terrain_height(terrain, vec_step(at, ahead, foot->tip)));
}

// The sole rests on the highest ground under it, and goes where most of it has that.
static void find_tread(const Terrain *terrain, Vec3 heel, Vec3 along, Footprint *print) {
    double heights[SOLE_SAMPLES + 2 * BEYOND], best = -INFINITY;
    Vec3 start = print->at;
    for (int i = 0; i < COUNT(heights); i++)
        heights[i] = terrain_height(terrain, vec_step(heel, along, i - BEYOND));
    for (int shift = -MOST_SHIFT; shift <= MOST_SHIFT; shift++) {
        const double *sole = &heights[BEYOND + shift];
        double top = -INFINITY, score = -SHIFT_COST * fabs((double)shift);
        for (int i = -1; i <= SOLE_SAMPLES; i++) // which keeps it a sample's length from a riser
            top = fmax(top, sole[i]);
        for (int i = -MARGIN; i < SOLE_SAMPLES + MARGIN; i++)
            score += (fabs(sole[i] - top) < LEVEL) * (i >= 0 && i < SOLE_SAMPLES ? 1 : MARGIN_WORTH);
        if (score > best && isfinite(top)) {
            best = score;
            print->at = vec_step(vec3(start.x, top, start.z), along, shift);
        }
    }
    print->slope = 0;
}

bool terrain_hold(const Terrain *terrain, const FootShape *foot, Footprint *print) {
    if (!terrain->scenery || !terrain->scenery->ground)
        return false;
    double length = foot->heel + foot->tip, margin = length * MARGIN / (SOLE_SAMPLES - 1),
           span = length + 2 * margin, heights[5];
    Vec3 ahead = heading_direction(print->heading), heel = vec_step(print->at, ahead, -foot->heel);
    for (int i = 0; i < COUNT(heights); i++)
        heights[i] = terrain_height(terrain, vec_step(heel, ahead, i * span / 4 - margin));
    if (isnan(heights[2]))
        return false;
    bool smooth = true;
    for (int i = 1; i < 4; i++)
        smooth &= fabs(heights[i] - lerp(heights[0], heights[4], i / 4.0)) < KINK;
    if (smooth) {
        double under = (margin + foot->heel - span / 4) / (span / 2);
        print->at.y =
            lerp(heights[1], heights[3], under) + fmax(0, heights[2] - (heights[1] + heights[3]) / 2);
        print->slope = atan2(heights[3] - heights[1], span / 2);
    } else {
        find_tread(terrain, heel, vec_scale(ahead, length / (SOLE_SAMPLES - 1)), print);
    }
    return true;
}
