#include "tools/capture/motion.h"

// One real pole and one complex pair, by the bilinear transform. It starts settled on the first value.
static void filter(double *values, int count, int step, double warped) {
    double *x = step > 0 ? values : values + count - 1, k = warped, scale = 1 / (1 + k + k * k), start = *x;
    double in = 0, middle[2] = {0}, out[2] = {0};
    for (int i = 0; i < count; i++, x += i < count ? step : 0) {
        double first = (k * (*x - start + in) - (k - 1) * middle[0]) / (k + 1);
        double second = scale * (k * k * (first + 2 * middle[0] + middle[1]) - 2 * (k * k - 1) * out[0] -
                                 (1 - k + k * k) * out[1]);
        in = *x - start;
        middle[1] = middle[0];
        middle[0] = first;
        out[1] = out[0];
        out[0] = second;
        *x = second + start;
    }
}

// The signal is resampled evenly, and mirrored through both end points so that the ends keep their slopes.
void lowpass(Scope *scope, const double *time, double *values, int count, double cutoff) {
    Scope *scratch = scope_child(scope);
    int pad = count - 1, total = count + 2 * pad;
    double interval = (time[count - 1] - time[0]) / (count - 1);
    double *padded = NEW(scratch, double, total), *even = padded + pad,
           *even_time = NEW(scratch, double, count);
    Function signal = function_through(scratch, FUNCTION_SPLINE, time, values, count, NOWHERE);
    for (int i = 0; i < count; i++)
        even[i] = function_at(&signal, even_time[i] = time[0] + i * interval).value;
    for (int i = 1; i <= pad; i++) {
        even[-i] = 2 * even[0] - even[i];
        even[pad + i] = 2 * even[pad] - even[pad - i];
    }
    filter(padded, total, 1, tan(M_PI * cutoff * interval));
    filter(padded, total, -1, tan(M_PI * cutoff * interval));
    signal = function_through(scratch, FUNCTION_SPLINE, even_time, even, count, NOWHERE);
    for (int i = 0; i < count; i++)
        values[i] = function_at(&signal, time[i]).value;
    scope_destroy(scratch);
}
