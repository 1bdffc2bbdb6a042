#include "training/fitting/muon.h"

#include "base/vec.h"

#include <cblas.h>

enum { ITERATIONS = 5 };
static const float MOMENTUM = 0.95f;
// Outputs are small and linear, so their layer moves less.
static const float OUTPUT_SHARE = 0.25f;

Muon muon_create(Scope *scope, const Net *net) {
    int side = 0;
    for (int layer = 0; layer < net->layer_count; layer++)
        side = max_int(side, min_int(net->sizes[layer] + 1, lane_padded(net->sizes[layer + 1])));
    return (Muon){NEW(scope, float, net->weight_count),
                  {NEW(scope, float, net->weight_count), NEW(scope, float, net->weight_count)},
                  NEW(scope, float, side *side),
                  NEW(scope, float, side *side)};
}

static void multiply(bool flip_a, bool flip_b, int rows, int columns, int inner, float scale, const float *a,
                     const float *b, float *product) {
    cblas_sgemm(CblasRowMajor, flip_a ? CblasTrans : CblasNoTrans, flip_b ? CblasTrans : CblasNoTrans, rows,
                columns, inner, scale, a, flip_a ? rows : inner, b, flip_b ? inner : columns, 0, product,
                columns);
}

// Newton-Schulz iterations with the paper's quintic, which take every singular value to near one.
static const float *orthogonalise(Muon *muon, int rows, int columns) {
    bool tall = rows > columns;
    int side = min_int(rows, columns);
    cblas_sscal(rows * columns, 1 / (cblas_snrm2(rows * columns, muon->steps[0], 1) + 1e-20f), muon->steps[0],
                1);
    for (int i = 0; i < ITERATIONS; i++) {
        const float *step = muon->steps[i % 2];
        multiply(tall, !tall, side, side, max_int(rows, columns), 1, step, step, muon->gram);
        multiply(false, false, side, side, side, 2.0315f, muon->gram, muon->gram, muon->poly);
        cblas_saxpy(side * side, -4.775f, muon->gram, 1, muon->poly, 1);
        for (int k = 0; k < side; k++)
            muon->poly[k * side + k] += 3.4445f;
        multiply(false, false, rows, columns, side, 1, tall ? step : muon->poly, tall ? muon->poly : step,
                 muon->steps[(i + 1) % 2]);
    }
    return muon->steps[ITERATIONS % 2];
}

void muon_step(Muon *muon, Net *net, const float *gradient, float rate) {
    for (int layer = 0; layer < net->layer_count; layer++) {
        int rows = net->sizes[layer] + 1, columns = lane_padded(net->sizes[layer + 1]);
        ptrdiff_t first = net->layers[layer] - net->weights;
        for (int b = 0; b < rows * columns / LANES; b++) {
            Lanes slope = BLOCK(gradient + first, b), *momentum = &BLOCK(muon->momentum + first, b);
            // Idle weights would otherwise decay into slow subnormal numbers.
            *momentum =
                lanes_select(lanes_abs(*momentum) > 1e-12f, MOMENTUM * *momentum, lanes_all(0)) + slope;
            BLOCK(muon->steps[0], b) = slope + MOMENTUM * *momentum;
        }
        float size =
            rate * sqrtf((float)max_int(rows, columns)) * (layer + 1 == net->layer_count ? OUTPUT_SHARE : 1);
        cblas_saxpy(rows * columns, -size, orthogonalise(muon, rows, columns), 1, net->layers[layer], 1);
    }
}
