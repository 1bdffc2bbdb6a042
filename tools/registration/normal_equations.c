#include "tools/registration/normal_equations.h"

#include <string.h>

// OpenBLAS's headers clash with GSL's.
void openblas_set_num_threads(int count);
void dposv_(const char *triangle, const int *size, const int *sides, double *matrix, const int *stride,
            double *vector, const int *vector_stride, int *fault, size_t triangle_length);

NormalEquations equations_create(Scope *scope, int most) {
    openblas_set_num_threads(1); // its threads would make sums depend on the machine's cores
    return (NormalEquations){.matrix = NEW(scope, double, (size_t)most *(size_t)most),
                             .vector = NEW(scope, double, most),
                             .columns = NEW(scope, int, 2 * most),
                             .values = NEW(scope, double, 2 * most)};
}

void equations_start(NormalEquations *e, int size) {
    e->size = size;
    memset(e->matrix, 0, sizeof(double) * (size_t)size * (size_t)size);
    memset(e->vector, 0, sizeof(double) * (size_t)size);
}

void equations_term(NormalEquations *e, int column, double value) {
    if (column >= e->size || value == 0)
        return;
    e->columns[e->count] = column;
    e->values[e->count++] = value;
}

void equations_terms(NormalEquations *e, int column, Vec3 values) {
    for (int i = 0; i < 3; i++)
        equations_term(e, column + i, vec_at(values, i));
}

// Each product goes into one of its two places, and the solve adds the two triangles. A square is halved, so
// that the diagonal is doubled with the rest.
void equations_row(NormalEquations *e, double target, double deviation) {
    for (int a = 0; a < e->count; a++) {
        double *row = &e->matrix[(size_t)e->columns[a] * (size_t)e->size],
               value = e->values[a] / square(deviation);
        e->vector[e->columns[a]] += value * target;
        for (int b = 0; b < a; b++)
            row[e->columns[b]] += value * e->values[b];
        row[e->columns[a]] += value * e->values[a] / 2;
    }
    e->count = 0;
}

void equations_solve(NormalEquations *e) {
    size_t size = (size_t)e->size;
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k <= i; k++)
            e->matrix[i * size + k] += e->matrix[k * size + i];
    int one = 1, fault = 0;
    if (size)
        dposv_("U", &e->size, &one, e->matrix, &e->size, e->vector, &e->size, &fault,
               1); // Fortran's upper is our lower
    if (fault)
        memset(e->vector, 0, sizeof(double) * size);
}
