#include "base/least_squares.h"

#include "base/vec.h"

#include <string.h>

enum { MOST_ITERATIONS = 200, MOST_LINE_STEPS = 30 };

LeastSquares *least_squares_create(Scope *scope, int rows, int columns, const int *start, const int *row) {
    LeastSquares *problem = NEW(scope, LeastSquares, 1);
    *problem = (LeastSquares){.rows = rows,
                              .columns = columns,
                              .start = start,
                              .row = row,
                              .value = NEW(scope, double, start[columns]),
                              .target = NEW(scope, double, rows),
                              .centre = NEW(scope, double, columns),
                              .low = NEW(scope, double, columns),
                              .x = NEW(scope, double, columns),
                              .residual = NEW(scope, double, rows),
                              .unclipped = NEW(scope, double, columns),
                              .along = NEW(scope, double, columns),
                              .step = NEW(scope, double, rows),
                              .gradient = NEW(scope, double, rows),
                              .hessian = NEW(scope, double, rows *rows)};
    return problem;
}

// Four running sums, so that the additions need not wait for one another.
static inline double dot(const double *a, const double *b, int count) {
    double sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4)
        for (int k = 0; k < 4; k++)
            sums[k] += a[i + k] * b[i + k];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

bool cholesky_solve(double *matrix, double *vector, int size) {
    // The diagonal is stored inverted.
    for (int i = 0; i < size; i++) {
        double *row = &matrix[i * size];
        for (int j = 0; j < i; j++)
            row[j] = (row[j] - dot(row, &matrix[j * size], j)) * matrix[j * size + j];
        double pivot = row[i] - dot(row, row, i);
        if (!(pivot > 0))
            return false;
        row[i] = 1 / sqrt(pivot);
        vector[i] = (vector[i] - dot(row, vector, i)) * row[i];
    }
    for (int i = size - 1; i >= 0; i--) {
        vector[i] *= matrix[i * size + i];
        for (int j = 0; j < i; j++)
            vector[j] -= matrix[i * size + j] * vector[i];
    }
    return true;
}

static double column_dot(const LeastSquares *p, int column, const double *vector) {
    double sum = 0;
    for (int k = p->start[column]; k < p->start[column + 1]; k++)
        sum += p->value[k] * vector[p->row[k]];
    return sum;
}

// Sets x from the dual variables, and returns the squared size of the dual's gradient.
static double evaluate(LeastSquares *p) {
    for (int i = 0; i < p->rows; i++)
        p->gradient[i] = p->target[i] - p->residual[i];
    for (int j = 0; j < p->columns; j++) {
        p->x[j] = clamp(p->unclipped[j], p->low[j], 1);
        for (int k = p->start[j]; k < p->start[j + 1]; k++)
            p->gradient[p->row[k]] -= p->value[k] * p->x[j];
    }
    return dot(p->gradient, p->gradient, p->rows);
}

static bool find_newton_step(LeastSquares *p) {
    memset(p->hessian, 0, sizeof(double) * (size_t)(p->rows * p->rows));
    for (int i = 0; i < p->rows; i++) {
        p->hessian[i * p->rows + i] = 1;
        p->step[i] = p->gradient[i];
    }
    for (int j = 0; j < p->columns; j++) {
        if (p->x[j] != p->unclipped[j])
            continue;
        for (int k = p->start[j]; k < p->start[j + 1]; k++) {
            double *row = &p->hessian[p->row[k] * p->rows], value = p->value[k];
            for (int l = p->start[j]; l <= k; l++)
                row[p->row[l]] += value * p->value[l];
        }
    }
    return cholesky_solve(p->hessian, p->step, p->rows);
}

// Along the step the dual's slope is piecewise linear and falls; this finds its zero.
static double find_step_length(const LeastSquares *p) {
    double first = dot(p->gradient, p->step, p->rows), size = dot(p->step, p->step, p->rows);
    double length = 1, low = 0, high = INFINITY;
    for (int i = 0; i < MOST_LINE_STEPS; i++) {
        double slope = first - length * size, bend = size;
        for (int j = 0; j < p->columns; j++) {
            double free = p->unclipped[j] + length * p->along[j], x = clamp(free, p->low[j], 1);
            slope -= p->along[j] * (x - p->x[j]);
            bend += x == free ? square(p->along[j]) : 0;
        }
        if (fabs(slope) <= 1e-3 * first)
            break;
        *(slope > 0 ? &low : &high) = length;
        length += slope / bend;
        if (length <= low || length >= high)
            length = (low + high) / 2;
    }
    return length;
}

bool least_squares_solve(LeastSquares *p) {
    double tolerance = 1e-16 * (1 + dot(p->target, p->target, p->rows));
    for (int j = 0; j < p->columns; j++)
        p->unclipped[j] = p->centre[j] + column_dot(p, j, p->residual);
    for (int iteration = 0; evaluate(p) > tolerance; iteration++) {
        if (iteration == MOST_ITERATIONS || !find_newton_step(p))
            return false;
        for (int j = 0; j < p->columns; j++)
            p->along[j] = column_dot(p, j, p->step);
        double length = find_step_length(p);
        for (int i = 0; i < p->rows; i++)
            p->residual[i] += length * p->step[i];
        for (int j = 0; j < p->columns; j++)
            p->unclipped[j] += length * p->along[j];
    }
    return true;
}
