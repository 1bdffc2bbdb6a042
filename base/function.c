#include "base/function.h"

#include "base/vec.h"

Function function_polynomial(Scope *scope, const double *coefficients, int count) {
    if (count <= 2)
        return function_linear(count == 2 ? coefficients[0] : 0, count ? coefficients[count - 1] : 0);
    return (Function){
        .kind = FUNCTION_POLYNOMIAL, .count = count, .y = COPY(scope, double, coefficients, count)};
}

Function function_sine(Scope *scope, double amplitude, double rate, double phase, double offset) {
    const double values[] = {amplitude, rate, phase, offset};
    return (Function){
        .kind = FUNCTION_SINE, .count = COUNT(values), .y = COPY(scope, double, values, COUNT(values))};
}

static double divided_difference(const double *x, const double *y, int order) {
    if (!order)
        return *y;
    return (divided_difference(x + 1, y + 1, order - 1) - divided_difference(x, y, order - 1)) /
           (x[order] - *x);
}

// Solves the tridiagonal system that makes the slope continuous. A SimmSpline's end pieces have the third
// derivative of the cubic through the four nearest knots.
static double *spline_bends(Scope *scope, FunctionKind kind, const double *x, const double *y, int count) {
    double *bend = NEW(scope, double, count), *above = NEW(scope, double, count);
    int last = count - 1;
    bool natural = kind == FUNCTION_NATURAL_SPLINE, cubic_ends = !natural && count > 3;
    above[0] = natural ? 0 : -1;
    bend[0] = cubic_ends ? -6 * (x[1] - x[0]) * divided_difference(x, y, 3) : 0;
    for (int i = 1; i < last; i++) {
        double before = x[i] - x[i - 1], after = x[i + 1] - x[i];
        double pivot = 2 * (before + after) - before * above[i - 1];
        above[i] = after / pivot;
        bend[i] =
            (6 * (before + after) * divided_difference(x + i - 1, y + i - 1, 2) - before * bend[i - 1]) /
            pivot;
    }
    double rise =
        cubic_ends ? 6 * (x[last] - x[last - 1]) * divided_difference(x + last - 3, y + last - 3, 3) : 0;
    bend[last] = natural ? 0 : (rise + bend[last - 1]) / (1 + above[last - 1]);
    for (int i = last - 1; i >= 0; i--)
        bend[i] -= above[i] * bend[i + 1];
    return bend;
}

Function function_through(Scope *scope, FunctionKind kind, const double *x, const double *y, int count,
                          Place place) {
    if (count < 1)
        fail(scope, place, "the function has no points; give it at least one");
    for (int i = 1; i < count; i++)
        if (!(x[i] - x[i - 1] > 1e-12))
            fail(scope, place, "the function's x values must rise, but %g follows %g; put them in order",
                 x[i], x[i - 1]);
    if (count <= 2) {
        double slope = count == 2 ? divided_difference(x, y, 1) : 0;
        return function_linear(slope, y[0] - slope * x[0]);
    }
    return (Function){.kind = kind,
                      .count = count,
                      .x = COPY(scope, double, x, count),
                      .y = COPY(scope, double, y, count),
                      .second_derivatives = kind == FUNCTION_PIECEWISE_LINEAR
                                                ? NEW(scope, double, count)
                                                : spline_bends(scope, kind, x, y, count)};
}

Function function_raised(Scope *scope, const Function *f, double offset) {
    if (f->kind == FUNCTION_LINEAR)
        return function_linear(f->slope, f->intercept + offset);
    Function raised = *f;
    double *y = COPY(scope, double, f->y, f->count);
    bool has_knots = f->kind != FUNCTION_POLYNOMIAL && f->kind != FUNCTION_SINE;
    for (int i = has_knots ? 0 : f->count - 1; i < f->count; i++) // the others end with their constant
        y[i] += offset;
    raised.y = y;
    return raised;
}

Function function_scaled(Scope *scope, const Function *f, double in, double out) {
    if (f->kind == FUNCTION_LINEAR)
        return function_linear(out * f->slope * in, out * f->intercept);
    if (f->kind == FUNCTION_SINE)
        return function_sine(scope, out * f->y[0], in * f->y[1], f->y[2], out * f->y[3]);
    Function scaled = *f;
    double *x = NEW(scope, double, f->count), *y = NEW(scope, double, f->count);
    double *bend = NEW(scope, double, f->count);
    for (int i = 0; i < f->count; i++) {
        y[i] = out * f->y[i];
        if (f->kind == FUNCTION_POLYNOMIAL) {
            y[i] *= pow(in, f->count - 1 - i);
        } else {
            x[i] = f->x[i] / in;
            bend[i] = out * in * in * f->second_derivatives[i];
        }
    }
    scaled.x = x;
    scaled.y = y;
    scaled.second_derivatives = bend;
    return scaled;
}

int find_interval(const double *x, int count, double at) {
    int low = 0, high = count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (at < x[middle])
            high = middle;
        else
            low = middle;
    }
    return low;
}

Jet function_curve_at(const Function *f, double x) {
    if (f->kind == FUNCTION_POLYNOMIAL) {
        Jet sum = {0};
        for (int i = 0; i < f->count; i++)
            sum = (Jet){sum.value * x + f->y[i], sum.slope * x + sum.value,
                        sum.second_derivative * x + 2 * sum.slope};
        return sum;
    }
    if (f->kind == FUNCTION_SINE) {
        double rate = f->y[1], angle = rate * x + f->y[2], wave = f->y[0] * sin(angle);
        return (Jet){wave + f->y[3], f->y[0] * rate * cos(angle), -rate * rate * wave};
    }
    int i = find_interval(f->x, f->count, x);
    double width = f->x[i + 1] - f->x[i], t = clamp(x - f->x[i], 0, width), beyond = x - f->x[i] - t;
    double bend = f->second_derivatives[i], jerk = (f->second_derivatives[i + 1] - bend) / width;
    double start = (f->y[i + 1] - f->y[i]) / width - width * (2 * bend + f->second_derivatives[i + 1]) / 6;
    double slope = start + t * (bend + t * jerk / 2);
    return (Jet){f->y[i] + t * (start + t * (bend / 2 + t * jerk / 6)) + slope * beyond, slope,
                 beyond == 0 ? bend + t * jerk : 0};
}
