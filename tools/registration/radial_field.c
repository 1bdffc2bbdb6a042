#include "tools/registration/radial_field.h"

static const double REACH = 3; // spacings

RadialField radial_field_lay(Scope *scope, const Vec3 *points, int count, double coarsest, double finest,
                             int most, double strain) {
    RadialField field = {NEW(scope, RadialTerm, most + 1), 0, 2 * coarsest};
    while (field.finest / 2 >= finest) {
        double spacing = field.finest / 2;
        int end = field.count;
        for (int i = 0; i < count && end <= most; i++) {
            int k = field.count;
            while (k < end && vec_distance(field.terms[k].centre, points[i]) > spacing)
                k++;
            if (k == end)
                field.terms[end++] = (RadialTerm){points[i], REACH * spacing, strain * spacing, {0, 0, 0}};
        }
        if (end > most)
            break;
        field.count = end;
        field.finest = spacing;
    }
    return field;
}

// (1 − r)⁴ (4r + 1), which has two continuous derivatives.
static double share_of(const RadialTerm *term, Vec3 point) {
    Vec3 offset = vec_sub(point, term->centre);
    double squared = vec_dot(offset, offset);
    if (squared >= square(term->reach))
        return 0;
    double r = sqrt(squared) / term->reach;
    return square(square(1 - r)) * (4 * r + 1);
}

Vec3 radial_field_at(const RadialField *field, Vec3 point) {
    Vec3 sum = {0};
    for (int t = 0; t < field->count; t++)
        sum = vec_step(sum, field->terms[t].displacement, share_of(&field->terms[t], point));
    return sum;
}

void radial_field_terms(const RadialField *field, Vec3 point, Vec3 direction, NormalEquations *equations,
                        int first) {
    for (int t = 0; t < field->count && first + 3 * t < equations->size; t++) {
        double share = share_of(&field->terms[t], point);
        if (share > 0)
            equations_terms(equations, first + 3 * t, vec_scale(direction, share));
    }
}

void radial_field_restrain(const RadialField *field, NormalEquations *equations, int first) {
    for (int i = 0; i < 3 * field->count; i++) {
        equations_term(equations, first + i, 1);
        equations_row(equations, -vec_at(field->terms[i / 3].displacement, i % 3),
                      field->terms[i / 3].deviation);
    }
}

void radial_field_step(RadialField *field, const NormalEquations *equations, int first) {
    for (int t = 0; t < field->count && first + 3 * t < equations->size; t++)
        field->terms[t].displacement =
            vec_add(field->terms[t].displacement, vec_from(&equations->vector[first + 3 * t]));
}
