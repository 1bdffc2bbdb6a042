// CMA-ES over some of the parameters. Several searches, each over parameters of its own and with a cost of
// its own, can share one batch of rollouts.
#pragma once

#include "training/rollout/cmaes.h"
#include "training/rollout/parameters.h"

typedef struct {
    Cmaes *cmaes;
    Parameter *parameters; // [dimension]
    double *start;         // [dimension]
    double *best;          // [dimension]: the values that have cost least
    double best_cost;
} Search;

Search *search_create(Scope *scope, const Parameter *parameters, int count, ControlParameters start,
                      int population, uint64_t seed);
// Sets its parameters in each of the generation's candidates, within their bounds.
void search_propose(Search *search, ControlParameters *candidates);
void search_learn(Search *search, const double *costs);
void search_put_best(const Search *search, ControlParameters *values);
