// A bundle's muscle paths. Each member keeps its own in blocks of eight cords, so those are transposed.
#include "body/engine/bundle.h"

#include <string.h>

static inline void transpose(const Lanes rows[LANES], Lanes columns[LANES]) {
    for (int half = 0; half < 2; half++) {
        Quad quads[LANES];
        for (int i = 0; i < LANES; i++)
            quads[i] = ((const Quad *)&rows[i])[half];
        lanes_from_rows(quads, &columns[4 * half]);
    }
}

// Adds to the moment arms, and returns its length.
static inline Lanes measure_segment(Bundle *bundle, int s) {
    const BundlePlan *plan = bundle->plan;
    const Segment *segment = &plan->model->musculature->segments[s];
    const Frames *from = &bundle->frames[segment->from], *to = &bundle->frames[segment->to];
    Quad a = segment->from_point, b = segment->to_point;
    Vecs start = frames_step(from, from->origin, a[0], a[1], a[2]),
         along = vecs_sub(frames_step(to, to->origin, b[0], b[1], b[2]), start);
    Lanes length = lanes_sqrt(vecs_dot(along, along));
    along = vecs_scale(along, 1.0f / lanes_max(length, lanes_all(1e-9f)));
    Spatials pull = {vecs_cross(start, along), along};
    for (const Crossing *c = &plan->crossings[plan->first_crossing[s]],
                        *end = &plan->crossings[plan->first_crossing[s + 1]];
         c < end; c++)
        bundle->arms[c->arm] += c->sign * spatials_dot(bundle->motions[c->dof], pull);
    return length;
}

// The segments are in the order of their cords.
void KERNEL(bundle_measure)(Bundle *bundle, unsigned due) {
    const Musculature *musculature = bundle->plan->model->musculature;
    memset(bundle->arms, 0, sizeof(Lanes) * (size_t)musculature->arm_start[musculature->cord_count]);
    for (int block = 0, s = 0; block < musculature->block_count; block++) {
        Lanes lengths[LANES], speeds[LANES], own[2][LANES];
        for (int i = 0, c = block * LANES; i < LANES; i++, c++) {
            Lanes length = lanes_all(musculature->blocks[block].fixed_length[i]), speed = {0};
            for (; s < musculature->segment_count && musculature->segments[s].cord == c; s++)
                length += measure_segment(bundle, s);
            if (c < musculature->cord_count)
                for (int k = musculature->arm_start[c], end = musculature->arm_start[c + 1]; k < end; k++)
                    speed -= bundle->arms[k] * bundle->speed[musculature->arm_dof[k]];
            lengths[i] = length;
            speeds[i] = speed;
        }
        transpose(lengths, own[0]);
        transpose(speeds, own[1]);
        for (unsigned left = due; left; left &= left - 1) {
            int lane = __builtin_ctz(left);
            const Paths *paths = bundle->members[lane]->muscles->paths;
            BLOCK(paths->length, block) = own[0][lane];
            BLOCK(paths->speed, block) = own[1][lane];
        }
    }
}

void KERNEL(bundle_pull)(const Bundle *bundle, unsigned due) {
    const Musculature *musculature = bundle->plan->model->musculature;
    Lanes torques[BUNDLE_DOFS] = {0}, damping[BUNDLE_DOFS] = {0};
    for (int block = 0; block < musculature->block_count; block++) {
        Lanes own[2][LANES], forces[LANES], slopes[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            const Muscles *muscles = bundle_lane(bundle, lane)->muscles;
            own[0][lane] = BLOCK(muscles->force, block);
            own[1][lane] = BLOCK(muscles->slope, block);
        }
        transpose(own[0], forces);
        transpose(own[1], slopes);
        for (int i = 0, c = block * LANES; i < LANES && c < musculature->cord_count; i++, c++)
            for (int k = musculature->arm_start[c], end = musculature->arm_start[c + 1]; k < end; k++) {
                Lanes arm = bundle->arms[k];
                int d = musculature->arm_dof[k];
                torques[d] += forces[i] * arm;
                damping[d] += slopes[i] * arm * arm;
            }
    }
    for (; due; due &= due - 1) {
        int lane = __builtin_ctz(due);
        const Loads *loads = bundle->members[lane]->loads;
        for (int d = 0; d < musculature->skeleton->dof_count; d++) {
            loads->torques[d] += torques[d][lane];
            loads->shared_damping[d] += damping[d][lane];
        }
    }
}
