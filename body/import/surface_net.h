// The part of surface nets (Gibson 1998) that concerns one cell of a grid of signed distances.
#pragma once

#include "base/vec.h"

// Counts the cell's edges that the surface crosses and, if there are any, sums where it does, in cells from
// the lowest `corner`.
static inline int cell_crossings(const float *corner, const int stride[3], Vec3 *sum) {
    float d[8];
    int inside = 0, crossings = 0;
    for (int c = 0; c < 8; c++) {
        d[c] = corner[(c & 1) + (c >> 1 & 1) * stride[1] + (c >> 2) * stride[2]];
        inside += d[c] < 0;
    }
    if (inside == 0 || inside == 8)
        return 0;
    *sum = vec3(0, 0, 0);
    for (int c = 0; c < 8; c++)
        for (int axis = 0; axis < 3; axis++) {
            int other = c | 1 << axis;
            if ((d[c] < 0) == (d[other] < 0))
                continue;
            *sum = vec_add(
                *sum, vec_step(vec3(c & 1, c >> 1 & 1, c >> 2), vec_axis(axis), d[c] / (d[c] - d[other])));
            crossings++;
        }
    return crossings;
}
