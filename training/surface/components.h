// The principal components of a stream of rows, about zero, in memory that does not grow with the rows' width
// times their number. Rows gather beside the components so far, and each batch is folded into them.
#pragma once

#include "base/scope.h"

typedef struct {
    Scope *scope;
    int width, most;
    int count;      // of vectors, which are orthogonal and in falling size after components_finish
    float *vectors; // each is as long as its singular value
    int row_count;
    float *weights; // 2 * most a row: a row is near the sum of the vectors times these
    double *energy; // [count]: the sum of squares that it accounts for
    double lost;    // the sum of squares that none does
} Components;

// Keeps up to `most` components of up to `rows` rows.
Components *components_create(Scope *scope, int width, int most, int rows);
// Room for the next row, which the caller fills.
float *components_add(Components *components);
// Drops the components whose mean square a row is below `least`.
void components_finish(Components *components, double least);

static inline const float *components_vector(const Components *components, int k) {
    return components->vectors + (size_t)k * (size_t)components->width;
}
static inline float components_weight(const Components *components, int row, int k) {
    return components->weights[(size_t)row * 2 * (size_t)components->most + (size_t)k];
}
