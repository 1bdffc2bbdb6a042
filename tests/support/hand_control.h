// The figures that a trained arm must meet. They are printed, and docs/validation.md quotes them.
#pragma once

#include "tests/support/support.h"

typedef struct {
    double mean, worst; // millimetres
} HandErrors;

// Sends the hands in turn to the points, 3 s apart, and measures each at the end of that time. `lines` are a
// scenario's `body` and whatever else it needs.
HandErrors reach_points(const char *lines, const char *const *hands, const Vec3 *points, int count);
// Requires that the nets alone leave a fifth of the error that no feedforward does.
void check_nets_matter(const char *lines, const char *const *hands, const Vec3 *points, int count);
