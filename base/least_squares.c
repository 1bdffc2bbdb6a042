#include "base/least_squares.h"

#include "base/vec.h"

#include <string.h>

enum { MOST_ITERATIONS = 200, MOST_LINE_STEPS = 30 };

static void order_rows(Scope *scope, LeastSquares *p) {
    int *counts = NEW(scope, int, p->rows);
    for (int k = 0; k < p->start[p->columns]; k++)
        counts[p->row[k]]++;
    for (int i = 0; i < p->rows; i++) {
        for (int other = 0; other < p->rows; other++)
            p->place[i] += counts[other] < counts[i] || (counts[other] == counts[i] && other > i);
        p->first_term[i] = i;
    }
    for (int j = 0; j < p->columns; j++) {
        for (int k = p->start[j]; k < p->start[j + 1]; k++) {
            int to = k;
            for (; to > p->start[j] && p->at[to - 1] > p->place[p->row[k]]; to--) {
                p->at[to] = p->at[to - 1];
                p->entry[to] = p->entry[to - 1];
            }
            p->at[to] = p->place[p->row[k]];
            p->entry[to] = k;
        }
        for (int k = p->start[j]; k < p->start[j + 1]; k++)
            p->first_term[p->at[k]] = min_int(p->first_term[p->at[k]], p->at[p->start[j]]);
    }
}

LeastSquares *least_squares_create(Scope *scope, int rows, int columns, const int *start, const int *row) {
    int stride = (rows + 3) / 4 * 4, entries = start[columns];
    LeastSquares *problem = NEW(scope, LeastSquares, 1);
    *problem = (LeastSquares){.rows = rows,
                              .columns = columns,
                              .start = start,
                              .row = row,
                              .value = NEW(scope, double, entries),
                              .target = NEW(scope, double, rows),
                              .centre = NEW(scope, double, columns),
                              .low = NEW(scope, double, columns),
                              .high = NEW(scope, double, columns),
                              .x = NEW(scope, double, columns),
                              .residual = NEW(scope, double, rows),
                              .place = NEW(scope, int, rows),
                              .entry = NEW(scope, int, entries),
                              .at = NEW(scope, int, entries),
                              .first_term = NEW(scope, int, rows),
                              .stride = stride,
                              .ordered = NEW(scope, double, entries),
                              .dual = NEW(scope, double, rows),
                              .gradient = NEW(scope, double, rows),
                              .step = NEW(scope, double, stride),
                              .pivots = NEW(scope, double, rows),
                              .hessian = NEW(scope, double, rows *stride),
                              .factor = NEW(scope, double, rows *stride),
                              .unclipped = NEW(scope, double, columns),
                              .along = NEW(scope, double, columns),
                              .counted = NEW(scope, bool, columns),
                              .terms = NEW(scope, ScaledRow, rows)};
    order_rows(scope, problem);
    for (int j = 0; j < columns; j++)
        problem->high[j] = 1;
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

// The diagonal is stored inverted.
bool cholesky_factor(double *matrix, int size) {
    for (int i = 0; i < size; i++) {
        double *row = &matrix[i * size];
        for (int j = 0; j < i; j++)
            row[j] = (row[j] - dot(row, &matrix[j * size], j)) * matrix[j * size + j];
        double pivot = row[i] - dot(row, row, i);
        if (!(pivot > 0))
            return false;
        row[i] = 1 / sqrt(pivot);
    }
    return true;
}

void cholesky_substitute(const double *factor, double *vector, int size) {
    for (int i = 0; i < size; i++)
        vector[i] = (vector[i] - dot(&factor[i * size], vector, i)) * factor[i * size + i];
    for (int i = size - 1; i >= 0; i--) {
        vector[i] *= factor[i * size + i];
        for (int j = 0; j < i; j++)
            vector[j] -= factor[i * size + j] * vector[i];
    }
}

bool cholesky_solve(double *matrix, double *vector, int size) {
    bool factored = cholesky_factor(matrix, size);
    if (factored)
        cholesky_substitute(matrix, vector, size);
    return factored;
}

static double column_dot(const LeastSquares *p, int column, const double *vector) {
    double sums[2] = {0};
    int k = p->start[column], end = p->start[column + 1];
    for (; k + 1 < end; k += 2) {
        sums[0] += p->ordered[k] * vector[p->at[k]];
        sums[1] += p->ordered[k + 1] * vector[p->at[k + 1]];
    }
    return sums[0] + sums[1] + (k < end ? p->ordered[k] * vector[p->at[k]] : 0);
}

// Sets x from the dual variables, and returns the squared size of the dual's gradient.
static double evaluate(LeastSquares *p) {
    for (int j = 0; j < p->columns; j++) {
        double x = clamp(p->unclipped[j], p->low[j], p->high[j]), change = x - p->x[j];
        p->x[j] = x;
        for (int k = p->start[j]; change != 0 && k < p->start[j + 1]; k++)
            p->gradient[p->at[k]] -= p->ordered[k] * change;
    }
    return dot(p->gradient, p->gradient, p->rows);
}

// The Hessian holds the columns that are off their bounds.
static void update_hessian(LeastSquares *p) {
    for (int j = 0; j < p->columns; j++) {
        bool free = p->x[j] == p->unclipped[j];
        if (free == p->counted[j])
            continue;
        p->counted[j] = free;
        for (int k = p->start[j], end = p->start[j + 1]; k < end; k++) {
            double *row = &p->hessian[p->at[k] * p->stride], value = free ? p->ordered[k] : -p->ordered[k];
            for (int l = k; l < end; l++)
                row[p->at[l]] += value * p->ordered[l];
        }
    }
}

// Along the step the dual's slope is piecewise linear and falls; this finds its zero.
static double find_step_length(const LeastSquares *p) {
    double first = dot(p->gradient, p->step, p->rows), size = dot(p->step, p->step, p->rows);
    double length = 1, low = 0, high = INFINITY;
    for (int i = 0; i < MOST_LINE_STEPS; i++) {
        double slope = first - length * size, bend = size;
        for (int j = 0; j < p->columns; j++) {
            double free = p->unclipped[j] + length * p->along[j], x = clamp(free, p->low[j], p->high[j]);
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

static void start_solve(LeastSquares *p) {
    for (int k = 0; k < p->start[p->columns]; k++)
        p->ordered[k] = p->value[p->entry[k]];
    memset(p->hessian, 0, sizeof(double) * (size_t)(p->rows * p->stride));
    for (int i = 0; i < p->rows; i++) {
        p->hessian[i * p->stride + i] = 1;
        p->dual[p->place[i]] = p->residual[i];
        p->gradient[p->place[i]] = p->target[i] - p->residual[i];
    }
    for (int j = 0; j < p->columns; j++) {
        p->unclipped[j] = p->centre[j] + column_dot(p, j, p->dual);
        p->x[j] = 0;
        p->counted[j] = false;
    }
}

bool least_squares_solve(LeastSquares *p) {
    double tolerance = square(p->tolerance) + 1e-16 * (1 + dot(p->target, p->target, p->rows));
    int iteration = 0;
    start_solve(p);
    for (; evaluate(p) > tolerance && iteration < MOST_ITERATIONS; iteration++) {
        update_hessian(p);
        PICK_KERNEL(solve_hessian)(p);
        for (int j = 0; j < p->columns; j++)
            p->along[j] = column_dot(p, j, p->step);
        double length = find_step_length(p);
        for (int i = 0; i < p->rows; i++) {
            p->dual[i] += length * p->step[i];
            p->gradient[i] -= length * p->step[i];
        }
        for (int j = 0; j < p->columns; j++)
            p->unclipped[j] += length * p->along[j];
    }
    for (int i = 0; i < p->rows; i++)
        p->residual[i] = p->dual[p->place[i]];
    return iteration < MOST_ITERATIONS;
}
