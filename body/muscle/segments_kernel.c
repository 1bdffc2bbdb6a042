// The straight segments of plain paths: their lengths and speeds, and then their pull on the bones.
#include "body/muscle/muscles.h"

#include <string.h>

static inline Quad place(const BoneQuads *bone, Quad point) {
    return bone->origin + bone->x * point[0] + bone->y * point[1] + bone->z * point[2];
}

static inline Quad rotate_left(Quad a) {
    return (Quad){a[1], a[2], a[0], a[3]};
}

static inline Quad cross(Quad a, Quad b) {
    return rotate_left(a * rotate_left(b) - rotate_left(a) * b);
}

void KERNEL(measure_segments)(Paths *paths) {
    const Musculature *musculature = paths->musculature;
    for (int b = 0; b < musculature->block_count; b++) {
        BLOCK(paths->length, b) = musculature->blocks[b].fixed_length;
        BLOCK(paths->speed, b) = lanes_all(0);
    }
    for (int first = 0; first < musculature->segment_count; first += LANES) {
        const Segment *segments = &musculature->segments[first];
        Quad products[LANES];
        for (int i = 0; i < LANES; i++) {
            const BoneQuads *from = &paths->bones[segments[i].from], *to = &paths->bones[segments[i].to];
            Quad start = place(from, segments[i].from_point), along = place(to, segments[i].to_point) - start;
            paths->points[first + i] = start;
            paths->directions[first + i] = along;
            products[i] = along * (to->linear - from->linear + cross(to->angular - from->angular, start));
        }
        Lanes along[4], power[4];
        lanes_from_rows(&paths->directions[first], along);
        lanes_from_rows(products, power);
        Lanes length = lanes_sqrt(along[0] * along[0] + along[1] * along[1] + along[2] * along[2]);
        Lanes per_length = 1.0f / lanes_max(length, lanes_all(1e-9f));
        Lanes speed = (power[0] + power[1] + power[2]) * per_length;
        BLOCK(paths->per_length, first / LANES) = per_length;
        for (int i = 0; i < LANES; i++) {
            paths->length[segments[i].cord] += length[i];
            paths->speed[segments[i].cord] += speed[i];
        }
    }
}

// Each dof's share of the muscles' damping: the sum of slope times moment arm squared.
static void share_damping(Muscles *muscles, const float *slopes, double *shares) {
    const Musculature *musculature = muscles->paths->musculature;
    for (int b = 0; b < musculature->block_count; b++) {
        const HillBlock *block = &musculature->blocks[b];
        Lanes slope = BLOCK(slopes, b);
        if (!lanes_any(slope != 0))
            continue;
        for (int k = block->first_dof, end = k + block->dof_count; k < end; k++)
            muscles->damping[musculature->block_dofs[k]] +=
                slope * muscles->block_arms[k] * muscles->block_arms[k];
    }
    for (int d = 0; d < musculature->skeleton->dof_count; d++) {
        shares[d] += lanes_sum(muscles->damping[d]);
        muscles->damping[d] = lanes_all(0);
    }
}

void KERNEL(pull_segments)(Muscles *muscles, Loads *loads) {
    const Paths *paths = muscles->paths;
    const Musculature *musculature = paths->musculature;
    Quad *wrenches = muscles->wrenches;
    memset(wrenches, 0, 2 * sizeof(Quad) * (size_t)musculature->skeleton->bone_count);
    for (int s = 0, count = musculature->segment_count; s < count; s++) {
        const Segment *segment = &musculature->segments[s];
        Quad *from = &wrenches[2 * segment->from], *to = &wrenches[2 * segment->to];
        Quad force = paths->directions[s] * (muscles->force[segment->cord] * paths->per_length[s]);
        Quad moment = cross(paths->points[s], force);
        from[0] += moment;
        from[1] += force;
        to[0] -= moment;
        to[1] -= force;
    }
    share_damping(muscles, muscles->slope, loads->shared_damping);
    if (musculature->any_elastic)
        share_damping(muscles, muscles->springing, loads->shared_springing);
}
