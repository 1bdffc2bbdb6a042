#include "training/gait/gait_search.h"

#include "base/vec.h"

static const double SCALE_RATE = 0.04, WIDEST_SCALE = 3;
// The share of a change at the middle speed that each other style gets too.
static const double SHARED[GAIT_STYLES] = {0.5, 0, 0.5, 1};

GaitSearch gait_search_create(Scope *scope, const GaitTuning *start, const GaitParameter *parameters,
                              int population) {
    int dimension = 0;
    for (const GaitParameter *p = parameters; p->name; p++)
        dimension += gait_parameter_size(p);
    GaitSearch search = {*start,
                         parameters,
                         dimension,
                         population,
                         NEW(scope, double, dimension),
                         NEW(scope, double, dimension),
                         NEW(scope, double, population *dimension)};
    for (int i = 0; i < dimension; i++)
        search.scales[i] = 1;
    return search;
}

// Values are folded back at their bounds, so that the cost has no flat parts beyond them.
static double moved(const GaitParameter *p, double start, double spreads) {
    if (p->low > 0)
        return p->low *
               exp(fabs(remainder(log(start / p->low) + p->spread * spreads, 2 * log(p->high / p->low))));
    return p->low + fabs(remainder(start - p->low + p->spread * spreads, 2 * (p->high - p->low)));
}

static GaitTuning tuning_at(const GaitSearch *search, const double *normals, double size) {
    GaitTuning tuning = search->start;
    int first = 0;
    for (const GaitParameter *p = search->parameters; p->name; first += gait_parameter_size(p++)) {
        double point[GAIT_STYLES] = {0};
        int count = gait_parameter_size(p);
        for (int i = 0; i < count; i++)
            point[i] = search->mean[first + i] + size * search->scales[first + i] * normals[first + i];
        for (int i = 0; i < count; i++) {
            double *value = gait_parameter_in(&tuning, p, i);
            *value = clamp(moved(p, *value, point[i] + SHARED[i] * point[1]), p->low, p->high);
        }
    }
    return tuning;
}

void gait_search_ask(GaitSearch *search, double size, Random random, GaitTuning *candidates) {
    int n = search->dimension;
    for (int k = 0; k < search->population; k++) {
        for (int i = 0; i < n; i++)
            search->normals[k * n + i] = k % 2 ? -search->normals[(k - 1) * n + i] : random_normal(&random);
        candidates[k] = tuning_at(search, &search->normals[k * n], size);
    }
}

// By rank, with a mean of 0 and a variance of 1.
static double utility(const double *costs, int count, int k) {
    double sum = 0;
    for (int other = 0; other < count; other++)
        sum += (costs[other] > costs[k]) - (costs[other] < costs[k]);
    return sqrt(3) * sum / count;
}

GaitTuning gait_search_tell(GaitSearch *search, const double *costs, double size, double rate) {
    int n = search->dimension;
    double logarithms = 0;
    for (int k = 0; k < search->population; k++) {
        double weight = utility(costs, search->population, k) / search->population;
        for (int i = 0; i < n; i++) {
            double normal = search->normals[k * n + i];
            search->mean[i] += rate * weight * size * search->scales[i] * normal;
            search->scales[i] *= exp(SCALE_RATE * weight * (normal * normal - 1));
        }
    }
    for (int i = 0; i < n; i++)
        logarithms += log(search->scales[i]);
    for (int i = 0; i < n; i++)
        search->scales[i] = clamp(search->scales[i] * exp(-logarithms / n), 1 / WIDEST_SCALE, WIDEST_SCALE);
    return tuning_at(search, search->normals, 0);
}
