#include "training/surface/polynomial.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_sort_float.h>
#include <string.h>

enum { MOST_DEGREE = 4, SHORTLIST = 400, TERMS_A_ROUND = 12, ROWS_A_TERM = 4 };
// A term must explain this many times what a column of noise would.
static const double LEAST_GAIN = 6;
// A column with less than this share of its square outside the others' span adds only noise.
static const double LEAST_NOVELTY = 0.01;
static const double RIDGE = 1e-3;

typedef struct {
    const Regression *data;
    Polynomial fit;
    int most, *degrees;
    float *values, *basis; // terms by rows: the terms, and an orthonormal basis of them
    float *residual;       // outputs by rows
    float *scores;         // terms by inputs
    float *columns;        // the shortlist by rows, less their parts in the basis
    float *work, *overlaps;
} Search;

static void multiply(int rows, int columns, int depth, const float *a, const float *b, float *product) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, rows, columns, depth, 1, a, depth, b, depth, 0,
                product, columns);
}

// Takes from each of `count` columns its part along `basis_count` orthonormal ones.
static void deflate(Search *search, float *columns, int count, const float *basis, int basis_count) {
    int rows = search->data->rows;
    multiply(count, basis_count, rows, columns, basis, search->overlaps);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, count, rows, basis_count, -1, search->overlaps,
                basis_count, basis, rows, 1, columns, rows);
}

static void term_values(const Search *search, Monomial term, float *values) {
    int rows = search->data->rows;
    for (int r = 0; r < rows; r++)
        values[r] = search->values[term.parent * rows + r] * search->data->x[term.input * rows + r];
}

static void accept(Search *search, Monomial term, const float *column) {
    int rows = search->data->rows, t = search->fit.term_count++;
    float *unit = search->basis + t * rows, scale = 1 / cblas_snrm2(rows, column, 1);
    search->fit.terms[t] = term;
    if (t) {
        search->degrees[t] = search->degrees[term.parent] + 1;
        term_values(search, term, search->values + t * rows);
    }
    for (int r = 0; r < rows; r++)
        unit[r] = column[r] * scale;
    deflate(search, search->residual, search->data->outputs, unit, 1);
}

// Scores every product of a term and an input by how much of the residual it would explain alone.
static void screen(Search *search) {
    const Regression *data = search->data;
    int rows = data->rows;
    for (int t = 0; t < search->fit.term_count; t++) {
        const float *values = search->values + t * rows;
        float *scores = search->scores + t * data->inputs;
        if (search->degrees[t] == MOST_DEGREE)
            continue;
        for (int k = 0; k < data->outputs; k++)
            for (int r = 0; r < rows; r++)
                search->work[k * rows + r] = search->residual[k * rows + r] * values[r];
        multiply(data->inputs, data->outputs, rows, data->x, search->work, search->overlaps);
        float size = cblas_sdot(rows, values, 1, values, 1);
        for (int i = 0; i < data->inputs; i++) {
            const float *overlap = search->overlaps + i * data->outputs;
            scores[i] = cblas_sdot(data->outputs, overlap, 1, overlap, 1) / size;
        }
    }
}

// Adds the best few of a shortlist, each judged beside those before it. False if none is worth having.
static bool grow(Search *search) {
    const Regression *data = search->data;
    int rows = data->rows, before = search->fit.term_count, count = min_int(SHORTLIST, before * data->inputs);
    size_t picks[SHORTLIST];
    Monomial terms[SHORTLIST];
    float sizes[SHORTLIST];
    screen(search);
    gsl_sort_float_largest_index(picks, (size_t)count, search->scores, 1,
                                 (size_t)before * (size_t)data->inputs);
    for (int c = 0; c < count; c++) {
        float *column = search->columns + c * rows;
        terms[c] = (Monomial){(int)picks[c] / data->inputs, (int)picks[c] % data->inputs};
        term_values(search, terms[c], column);
        sizes[c] = search->degrees[terms[c].parent] < MOST_DEGREE ? cblas_sdot(rows, column, 1, column, 1)
                                                                  : INFINITY;
    }
    deflate(search, search->columns, count, search->basis, before);
    while (search->fit.term_count < min_int(search->most, before + min_int(TERMS_A_ROUND, 2 * before))) {
        double best_gain = LEAST_GAIN *
                           cblas_sdot(rows * data->outputs, search->residual, 1, search->residual, 1) /
                           (rows - search->fit.term_count);
        int best = -1;
        multiply(count, data->outputs, rows, search->columns, search->residual, search->overlaps);
        for (int c = 0; c < count; c++) {
            const float *column = search->columns + c * rows, *overlap = search->overlaps + c * data->outputs;
            double size = cblas_sdot(rows, column, 1, column, 1),
                   explained = cblas_sdot(data->outputs, overlap, 1, overlap, 1);
            if (size > LEAST_NOVELTY * sizes[c] && explained > best_gain * size) {
                best_gain = explained / size;
                best = c;
            }
        }
        if (best < 0)
            break;
        accept(search, terms[best], search->columns + best * rows);
        deflate(search, search->columns, count, search->basis + (search->fit.term_count - 1) * rows, 1);
    }
    return search->fit.term_count > before;
}

static void solve(Scope *scope, Search *search) {
    const Regression *data = search->data;
    int n = search->fit.term_count, rows = data->rows;
    double *gram = NEW(scope, double, n *n), *side = NEW(scope, double, n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            gram[i * n + j] = (i && i == j ? 1 + RIDGE : 1) *
                              cblas_dsdot(rows, search->values + i * rows, 1, search->values + j * rows, 1);
    gsl_matrix_view matrix = gsl_matrix_view_array(gram, (size_t)n, (size_t)n);
    gsl_vector_view vector = gsl_vector_view_array(side, (size_t)n);
    gsl_linalg_cholesky_decomp1(&matrix.matrix);
    for (int k = 0; k < data->outputs; k++) {
        for (int i = 0; i < n; i++)
            side[i] = cblas_dsdot(rows, search->values + i * rows, 1, data->y + k * rows, 1);
        gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector);
        for (int i = 0; i < n; i++)
            search->fit.coefficients[i * data->outputs + k] = (float)side[i];
    }
}

Polynomial polynomial_fit(Scope *scope, const Regression *data, int most_terms) {
    int rows = data->rows, most = max_int(1, min_int(most_terms, rows / ROWS_A_TERM));
    Scope *scratch = scope_child(scope);
    Search search = {
        .data = data,
        .fit = {.terms = NEW(scope, Monomial, most), .coefficients = NEW(scope, float, most * data->outputs)},
        .most = most,
        .degrees = NEW(scratch, int, most),
        .values = NEW(scratch, float, most *rows),
        .basis = NEW(scratch, float, most *rows),
        .residual = COPY(scratch, float, data->y, data->outputs *rows),
        .scores = NEW(scratch, float, most * data->inputs),
        .columns = NEW(scratch, float, SHORTLIST *rows),
        .work = NEW(scratch, float, data->outputs *rows),
        .overlaps = NEW(scratch, float, (SHORTLIST + data->inputs) * (most + data->outputs))};
    for (int r = 0; r < rows; r++)
        search.values[r] = 1;
    accept(&search, (Monomial){0, 0}, search.values);
    for (int i = 0; i < data->seeds && search.fit.term_count < most / 2; i++) {
        memcpy(search.columns, data->x + i * rows, sizeof(float) * (size_t)rows);
        deflate(&search, search.columns, 1, search.basis, search.fit.term_count);
        if (cblas_sdot(rows, search.columns, 1, search.columns, 1) > LEAST_NOVELTY * rows)
            accept(&search, (Monomial){0, i}, search.columns);
    }
    while (search.fit.term_count < most && data->inputs && grow(&search))
        continue;
    solve(scratch, &search);
    scope_destroy(scratch);
    return search.fit;
}
