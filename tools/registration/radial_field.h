// A smooth displacement of space: a sum of Wendland's radial functions, at several scales.
#pragma once

#include "tools/registration/normal_equations.h"

typedef struct {
    Vec3 centre;
    double reach;     // m, beyond which it is zero
    double deviation; // m: how large its displacement is expected to be
    Vec3 displacement;
} RadialTerm;

typedef struct {
    RadialTerm *terms;
    int count;
    double finest; // m, between the centres of its last scale
} RadialField;

// Zero at first. Its centres are some of the points, `coarsest` apart and then at each half of that, while
// they are at least `finest` apart and number at most `most`. `strain` is each one's deviation over its
// spacing.
RadialField radial_field_lay(Scope *scope, const Vec3 *points, int count, double coarsest, double finest,
                             int most, double strain);
Vec3 radial_field_at(const RadialField *field, Vec3 point);

// Its unknowns are three for each term, from `first` on.
// Adds to the row in hand the change in its displacement at a point, along a direction.
void radial_field_terms(const RadialField *field, Vec3 point, Vec3 direction, NormalEquations *equations,
                        int first);
// Adds the rows that draw it toward zero.
void radial_field_restrain(const RadialField *field, NormalEquations *equations, int first);
// Takes the step that has been solved for.
void radial_field_step(RadialField *field, const NormalEquations *equations, int first);
