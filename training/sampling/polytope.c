// Greedy: each half-space in turn is the one that cuts off most shunned points for each kept one.
#include "training/sampling/polytope.h"

#include "base/vec.h"

#include <cblas.h>
#include <string.h>

enum { MOST_FACES = 48, BINS = 256 };
// This share of the shunned points may stay.
static const double TOLERATED = 0.02;
// Each face is charged this share of the kept points, so that a few large cuts win over many small ones.
static const double FACE_COST = 0.01;
static const double LEAST_TILT = 0.1;

typedef struct {
    Points *sets[2]; // kept and shunned
    Points anchors;
    double margin, face_cost;
    double *heights; // room for the larger set
} Cutter;

static void find_heights(const Points *points, const double *normal, double *heights) {
    cblas_dgemv(CblasRowMajor, CblasNoTrans, points->count, points->dimensions, 1, points->values,
                points->dimensions, normal, 1, 0, heights, 1);
}

static double highest(const Points *points, const double *normal, double *heights) {
    double top = -INFINITY;
    find_heights(points, normal, heights);
    for (int i = 0; i < points->count; i++)
        top = fmax(top, heights[i]);
    return top;
}

// Makes the face's normal a unit, and gives it its best offset. Returns how good that is.
static double place(const Cutter *cutter, double *face) {
    int dimensions = cutter->anchors.dimensions, counts[2][BINS] = {0};
    cblas_dscal(dimensions, 1 / (cblas_dnrm2(dimensions, face, 1) + 1e-30), face, 1);
    double low = highest(&cutter->anchors, face, cutter->heights) + cutter->margin,
           width = (highest(cutter->sets[1], face, cutter->heights) - low) / BINS, best = 0;
    if (!(width > 0))
        return 0;
    for (int set = 0; set < 2; set++) {
        find_heights(cutter->sets[set], face, cutter->heights);
        for (int i = 0; i < cutter->sets[set]->count; i++)
            if (cutter->heights[i] > low)
                counts[set][(int)fmin((cutter->heights[i] - low) / width, BINS - 1)]++;
    }
    for (int bin = BINS - 1, lost = 0, gained = 0; bin >= 0; bin--) {
        lost += counts[0][bin];
        gained += counts[1][bin];
        if (gained > best * (lost + cutter->face_cost)) {
            best = gained / (lost + cutter->face_cost);
            face[dimensions] = low + bin * width;
        }
    }
    return best;
}

// A pattern search, which tilts the face toward one axis at a time. `trial` is scratch.
static double climb(const Cutter *cutter, double *face, double *trial) {
    int dimensions = cutter->anchors.dimensions;
    size_t size = sizeof(double) * (size_t)(dimensions + 1);
    double best = place(cutter, face);
    for (double tilt = 0.8, before; tilt >= LEAST_TILT; tilt /= best > before ? 1 : 2) {
        before = best;
        for (int i = 0; i < 2 * dimensions; i++) {
            memcpy(trial, face, size);
            trial[i / 2] += i % 2 ? tilt : -tilt;
            double worth = place(cutter, trial);
            if (worth > 1.02 * best) {
                best = worth;
                memcpy(face, trial, size);
            }
        }
    }
    return best;
}

static void cut(Points *points, const double *face, double *heights) {
    int count = 0, dimensions = points->dimensions;
    find_heights(points, face, heights);
    for (int i = 0; i < points->count; i++)
        if (heights[i] <= face[dimensions])
            memmove(&points->values[count++ * dimensions], &points->values[i * dimensions],
                    sizeof(double) * (size_t)dimensions);
    points->count = count;
}

Points polytope_between(Scope *scope, Points *kept, Points *shunned, Points anchors, double margin) {
    int width = anchors.dimensions + 1;
    Cutter cutter = {{kept, shunned},
                     anchors,
                     margin,
                     1 + FACE_COST * kept->count,
                     NEW(scope, double, kept->count + shunned->count + anchors.count)};
    Points faces = {width, 0, NEW(scope, double, MOST_FACES *width)};
    double *start = NEW(scope, double, 2 * width), tolerated = TOLERATED * shunned->count;
    for (; faces.count < MOST_FACES && shunned->count > tolerated; faces.count++) {
        double *face = &faces.values[faces.count * width], best = 0;
        for (int i = 0; i < 2 * anchors.dimensions; i++) {
            for (int k = 0; k < width; k++)
                start[k] = k != i / 2 ? 0 : i % 2 ? 1 : -1;
            double worth = climb(&cutter, start, start + width);
            if (worth > best) {
                best = worth;
                memcpy(face, start, sizeof(double) * (size_t)width);
            }
        }
        if (best == 0)
            break;
        cut(kept, face, cutter.heights);
        cut(shunned, face, cutter.heights);
    }
    return faces;
}
