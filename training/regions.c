// Chooses the postural coordinates that the nets see.
#include "training/samples.h"

#include <gsl/gsl_linalg.h>

enum { MOST_INPUTS = 10 };
// Components that vary by less than this share of the first one's spread are left out.
static const double LEAST_SPREAD = 0.004;

// Each coordinate is scaled to about unit spread, the small ones less so, as they matter less.
static void find_components(Scope *scope, const Samples *samples, Region *region) {
    size_t dofs = (size_t)samples->dofs;
    double *covariance = NEW(scope, double, dofs *dofs), *vectors = NEW(scope, double, dofs *dofs);
    double *variances = NEW(scope, double, dofs);
    region->mean = NEW(scope, double, dofs);
    for (int s = 0; s < samples->count; s++)
        for (size_t d = 0; d < dofs; d++)
            region->mean[d] += sample_motion(samples, s).q[d] / samples->count;
    for (int s = 0; s < samples->count; s++) {
        const double *q = sample_motion(samples, s).q;
        for (size_t i = 0; i < dofs; i++)
            for (size_t j = 0; j < dofs; j++)
                covariance[i * dofs + j] +=
                    (q[i] - region->mean[i]) * (q[j] - region->mean[j]) / samples->count;
    }
    gsl_matrix_view a = gsl_matrix_view_array(covariance, dofs, dofs),
                    v = gsl_matrix_view_array(vectors, dofs, dofs);
    gsl_vector_view s = gsl_vector_view_array(variances, dofs),
                    work = gsl_vector_view_array(NEW(scope, double, dofs), dofs);
    gsl_linalg_SV_decomp(&a.matrix, &v.matrix, &s.vector, &work.vector);

    region->basis = NEW(scope, double, MOST_INPUTS *dofs);
    for (size_t i = 0; i < dofs && i < MOST_INPUTS && variances[i] >= square(LEAST_SPREAD) * variances[0];
         i++) {
        for (size_t d = 0; d < dofs; d++)
            region->basis[i * dofs + d] =
                vectors[d * dofs + i] / sqrt(variances[i] + 0.01 * variances[0] + 1e-12);
        region->input_count++;
    }
}

void find_coordinates(const Training *training, const Samples *samples) {
    for (int r = 0; r < training->controller->region_count; r++)
        find_components(training->scope, samples, &training->controller->regions[r]);
}

void find_regions(const Training *training) {
    Scope *scope = training->scope;
    Controller *controller = training->controller;
    int count = training->model->musculature->muscle_count;
    Region *region = APPEND(scope, controller->regions, controller->region_count);
    *region = (Region){.name = "body", .muscle_count = count, .muscles = NEW(scope, int, count)};
    for (int m = 0; m < count; m++)
        region->muscles[m] = m;
}
