#include "training/surface/components.h"

#include "base/vec.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_eigen.h>
#include <string.h>

void openblas_set_num_threads(int count); // OpenBLAS's header clashes with GSL's

enum { STRIP = 2048 };

Components *components_create(Scope *scope, int width, int most, int rows) {
    openblas_set_num_threads(1); // its threads would make sums depend on the machine's cores
    Components *components = NEW(scope, Components, 1);
    *components = (Components){.scope = scope,
                               .width = width,
                               .most = most,
                               .vectors = NEW(scope, float, 2 * (size_t)most * (size_t)width),
                               .weights = NEW(scope, float, 2 * (size_t)most * (size_t)rows),
                               .energy = NEW(scope, double, 2 * most)};
    return components;
}

// Sets the energies, and returns the eigenvectors of the vectors' Gram matrix, as columns.
static float *find_axes(Scope *scope, Components *components) {
    int n = components->count;
    double *gram = NEW(scope, double, n *n), *axes = NEW(scope, double, n *n);
    float *part = NEW(scope, float, n *n);
    for (int at = 0; at < components->width; at += STRIP) { // short sums keep single precision's digits
        cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, n, min_int(STRIP, components->width - at), 1,
                    components->vectors + at, components->width, 0, part, n);
        for (int i = 0; i < n * n; i++)
            gram[i] += part[i];
    }
    for (int i = 0; i < n * n; i++)
        if (!isfinite(gram[i]))
            fail_run(scope, NOWHERE, "the tissue diverged; try more tetrahedra or smaller forces");
    gsl_matrix_view matrix = gsl_matrix_view_array(gram, (size_t)n, (size_t)n),
                    vectors = gsl_matrix_view_array(axes, (size_t)n, (size_t)n);
    gsl_vector_view values = gsl_vector_view_array(components->energy, (size_t)n);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc((size_t)n);
    gsl_eigen_symmv(&matrix.matrix, &values.vector, &vectors.matrix, workspace);
    gsl_eigen_symmv_free(workspace);
    gsl_eigen_symmv_sort(&values.vector, &vectors.matrix, GSL_EIGEN_SORT_VAL_DESC);
    for (int i = 0; i < n * n; i++)
        part[i] = (float)axes[i];
    return part;
}

static void fold(Components *components, double least_energy) {
    Scope *scratch = scope_child(components->scope);
    int n = components->count, kept = 0, pitch = 2 * components->most;
    const float *axes = find_axes(scratch, components);
    while (kept < min_int(n, components->most) && components->energy[kept] > least_energy)
        kept++;
    for (int k = kept; k < n; k++)
        components->lost += fmax(components->energy[k], 0);
    float *turned = NEW(scratch, float, n *STRIP);
    for (int at = 0; at < components->width && kept; at += STRIP) {
        int span = min_int(STRIP, components->width - at);
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, kept, span, n, 1, axes, n,
                    components->vectors + at, components->width, 0, turned, STRIP);
        for (int k = 0; k < kept; k++)
            memcpy(components->vectors + (size_t)k * (size_t)components->width + at, turned + k * STRIP,
                   sizeof(float) * (size_t)span);
    }
    for (int row = 0; row < components->row_count; row++) {
        float *weights = components->weights + (size_t)row * (size_t)pitch;
        cblas_sgemv(CblasRowMajor, CblasTrans, n, n, 1, axes, n, weights, 1, 0, turned, 1);
        for (int k = 0; k < pitch; k++)
            weights[k] = k < kept ? turned[k] : 0;
    }
    components->count = kept;
    scope_destroy(scratch);
}

float *components_add(Components *components) {
    if (components->count == 2 * components->most)
        fold(components, 0);
    components->weights[(size_t)components->row_count++ * 2 * (size_t)components->most +
                        (size_t)components->count] = 1;
    return components->vectors + (size_t)components->count++ * (size_t)components->width;
}

void components_finish(Components *components, double least) {
    if (components->count)
        fold(components, least * components->row_count);
}
