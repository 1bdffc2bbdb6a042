#include "training/rollout/cmaes.h"

#include "base/vec.h"

#include <gsl/gsl_eigen.h>
#include <string.h>

static void release_eigen(void *workspace) {
    gsl_eigen_symmv_free(workspace);
}

static void set_weights(Cmaes *c) {
    double sum = 0, squares = 0;
    for (int i = 0; i < c->parents; i++)
        sum += c->weights[i] = log((c->population + 1) / 2.0) - log(i + 1);
    for (int i = 0; i < c->parents; i++)
        squares += square(c->weights[i] /= sum);
    c->effective_parents = 1 / squares;
}

Cmaes *cmaes_create(Scope *scope, int dimension, int population, uint64_t seed) {
    int n = dimension, count = population ? population : 4 + (int)(3 * log(n));
    Cmaes *c = NEW(scope, Cmaes, 1);
    *c = (Cmaes){.dimension = n,
                 .population = count,
                 .parents = count / 2,
                 .random = random_stream(seed, 0),
                 .weights = NEW(scope, double, count / 2),
                 .mean = NEW(scope, double, n),
                 .step_size = 1,
                 .covariance = NEW(scope, double, n *n),
                 .axes = NEW(scope, double, n *n),
                 .lengths = NEW(scope, double, n),
                 .step_path = NEW(scope, double, n),
                 .shape_path = NEW(scope, double, n),
                 .normals = NEW(scope, double, count *n),
                 .offsets = NEW(scope, double, count *n),
                 .points = NEW(scope, double, count *n),
                 .order = NEW(scope, size_t, count),
                 .scratch = NEW(scope, double, n *n),
                 .eigen = gsl_eigen_symmv_alloc((size_t)n)};
    scope_defer(scope, release_eigen, c->eigen);
    for (int i = 0; i < n; i++)
        c->covariance[i * n + i] = c->axes[i * n + i] = c->lengths[i] = 1;
    set_weights(c);
    return c;
}

// x = m + σ B D z, where C = B D² Bᵀ.
void cmaes_ask(Cmaes *c) {
    int n = c->dimension;
    for (int i = 0; i < c->population * n; i++)
        c->normals[i] = random_normal(&c->random);
    for (int k = 0; k < c->population; k++)
        for (int i = 0; i < n; i++) {
            double offset = 0;
            for (int j = 0; j < n; j++)
                offset += c->axes[i * n + j] * c->lengths[j] * c->normals[k * n + j];
            c->offsets[k * n + i] = offset;
            c->points[k * n + i] = c->mean[i] + c->step_size * offset;
        }
}

static bool is_better(double cost, double other) {
    return cost < other || (isnan(other) && !isnan(cost));
}

// Ties keep their order.
static void rank(Cmaes *c, const double *costs) {
    for (int k = 0; k < c->population; k++) {
        int place = k;
        for (; place > 0 && is_better(costs[k], costs[c->order[place - 1]]); place--)
            c->order[place] = c->order[place - 1];
        c->order[place] = (size_t)k;
    }
}

// Of one column, over the parents.
static double weighted_mean(const Cmaes *c, const double *rows, int column) {
    double sum = 0;
    for (int k = 0; k < c->parents; k++)
        sum += c->weights[k] * rows[c->order[k] * (size_t)c->dimension + (size_t)column];
    return sum;
}

// The step size grows if the whitened path is longer than a random walk's. Returns whether it is so much
// longer that the shape's path should wait.
static bool adapt_step_size(Cmaes *c) {
    int n = c->dimension;
    double parents = c->effective_parents, rate = (parents + 2) / (n + parents + 5), squares = 0;
    double damping = 1 + rate + 2 * fmax(0, sqrt((parents - 1) / (n + 1)) - 1);
    for (int i = 0; i < n; i++) {
        double whitened = 0;
        for (int j = 0; j < n; j++)
            whitened += c->axes[i * n + j] * weighted_mean(c, c->normals, j);
        c->step_path[i] = (1 - rate) * c->step_path[i] + sqrt(rate * (2 - rate) * parents) * whitened;
        squares += square(c->step_path[i]);
    }
    double length = sqrt(squares) / (sqrt(n) * (1 - 1 / (4.0 * n) + 1 / (21.0 * n * n)));
    c->step_size *= exp(rate / damping * (length - 1));
    return length / sqrt(1 - pow(1 - rate, 2 * c->generation)) >= 1.4 + 2.0 / (n + 1);
}

// C ← (1 − c₁ − cμ) C + c₁ p pᵀ + cμ Σ wₖ yₖ yₖᵀ, for the shape's path p and the parents' offsets y.
static void adapt_covariance(Cmaes *c, bool waits) {
    int n = c->dimension;
    double parents = c->effective_parents, rate = (4 + parents / n) / (n + 4 + 2 * parents / n);
    double by_path = 2 / (square(n + 1.3) + parents),
           by_parents = fmin(1 - by_path, 2 * (parents - 2 + 1 / parents) / (square(n + 2) + parents));
    double kept = 1 - by_path - by_parents + waits * by_path * rate * (2 - rate);
    for (int i = 0; i < n; i++)
        c->shape_path[i] = (1 - rate) * c->shape_path[i] +
                           !waits * sqrt(rate * (2 - rate) * parents) * weighted_mean(c, c->offsets, i);
    for (int i = 0; i < n * n; i++) {
        double spread = 0;
        for (int k = 0; k < c->parents; k++) {
            const double *offset = &c->offsets[c->order[k] * (size_t)n];
            spread += c->weights[k] * offset[i / n] * offset[i % n];
        }
        c->covariance[i] = kept * c->covariance[i] + by_path * c->shape_path[i / n] * c->shape_path[i % n] +
                           by_parents * spread;
    }
}

static void decompose(Cmaes *c) {
    size_t n = (size_t)c->dimension;
    memcpy(c->scratch, c->covariance, sizeof(double) * n * n);
    gsl_matrix_view matrix = gsl_matrix_view_array(c->scratch, n, n),
                    axes = gsl_matrix_view_array(c->axes, n, n);
    gsl_vector_view values = gsl_vector_view_array(c->lengths, n);
    gsl_eigen_symmv(&matrix.matrix, &values.vector, &axes.matrix, c->eigen);
    for (size_t i = 0; i < n; i++)
        c->lengths[i] = sqrt(fmax(c->lengths[i], 0));
}

void cmaes_tell(Cmaes *c, const double *costs) {
    rank(c, costs);
    c->generation++;
    for (int i = 0; i < c->dimension; i++)
        c->mean[i] += c->step_size * weighted_mean(c, c->offsets, i);
    adapt_covariance(c, adapt_step_size(c));
    decompose(c);
}
