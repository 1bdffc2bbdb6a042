#include "training/rollout/search.h"

Search *search_create(Scope *scope, const Parameter *parameters, int count, ControlParameters start,
                      int population, uint64_t seed) {
    Search *search = NEW(scope, Search, 1);
    Cmaes *cmaes = cmaes_create(scope, count, population, seed);
    *search = (Search){cmaes, COPY(scope, Parameter, parameters, count), NEW(scope, double, count),
                       NEW(scope, double, count), INFINITY};
    for (int i = 0; i < count; i++)
        search->start[i] = search->best[i] =
            clamp(*parameter_in(&start, &parameters[i]), parameters[i].low, parameters[i].high);
    return search;
}

// The logarithm is folded back at the bounds, so that the cost has no flat parts beyond them.
static double value_of(const Search *search, int candidate, int index) {
    const Parameter *parameter = &search->parameters[index];
    double place =
        log(search->start[index] / parameter->low) +
        log(parameter->spread) * search->cmaes->points[candidate * search->cmaes->dimension + index];
    return parameter->low * exp(fabs(remainder(place, 2 * log(parameter->high / parameter->low))));
}

void search_propose(Search *search, ControlParameters *candidates) {
    cmaes_ask(search->cmaes);
    for (int k = 0; k < search->cmaes->population; k++)
        for (int i = 0; i < search->cmaes->dimension; i++)
            *parameter_in(&candidates[k], &search->parameters[i]) = value_of(search, k, i);
}

void search_learn(Search *search, const double *costs) {
    for (int k = 0; k < search->cmaes->population; k++) {
        if (!(costs[k] < search->best_cost))
            continue;
        search->best_cost = costs[k];
        for (int i = 0; i < search->cmaes->dimension; i++)
            search->best[i] = value_of(search, k, i);
    }
    cmaes_tell(search->cmaes, costs);
}

void search_put_best(const Search *search, ControlParameters *values) {
    for (int i = 0; i < search->cmaes->dimension; i++)
        *parameter_in(values, &search->parameters[i]) = search->best[i];
}
