// The curves that OpenSim gives a Schutte muscle or a ligament that names none. The knots are Delp's (1990),
// after Zajac (1989).
#include "body/model/muscle_settings.h"

#define SPLINE(x, y) function_through(scope, FUNCTION_SPLINE, x, y, COUNT(x), NOWHERE)

Function delp_passive_curve(Scope *scope) {
    static const double LENGTHS[] = {-5, 0.998, 0.999, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.601, 1.602, 5};
    static const double FORCES[] = {0, 0, 0, 0, 0.035, 0.12, 0.26, 0.55, 1.17, 2, 2, 2, 2};
    return SPLINE(LENGTHS, FORCES);
}

static Function active_curve(Scope *scope) {
    static const double LENGTHS[] = {-5.30769, -4.30769, -1.92308, -0.884615, -0.269231, 0.230769, 0.461538,
                                     0.52725,  0.62875,  0.71875,  0.86125,   1.045,     1.2175,   1.43875,
                                     1.5,      1.61539,  2,        2.96154,   3.69231,   5.46154,  9.9019};
    static const double FORCES[] = {0.012188, 0.021899, 0.036466, 0.052493, 0.075312, 0.114158, 0.157859,
                                    0.226667, 0.636667, 0.856667, 0.95,     0.993333, 0.77,     0.246667,
                                    0.193821, 0.133252, 0.072683, 0.044417, 0.036341, 0.021899, 0.007332};
    return SPLINE(LENGTHS, FORCES);
}

static Function tendon_curve(Scope *scope) {
    static const double STRAINS[] = {-10,     -0.002,  -0.001,  0,       0.00131, 0.00281,
                                     0.00431, 0.00581, 0.00731, 0.00881, 0.0103,  0.0118,
                                     0.0123,  9.2,     9.201,   9.202,   20};
    static const double FORCES[] = {0,     0,     0,     0,     0.0108, 0.0257, 0.0435, 0.0652, 0.0915,
                                    0.123, 0.161, 0.208, 0.227, 345,    345,    345,    345};
    return SPLINE(STRAINS, FORCES);
}

// Schutte's own is exp(8 (length - 1.5)).
static Function passive_curve(Scope *scope) {
    double lengths[21], forces[21];
    for (int i = 0; i < COUNT(lengths); i++) {
        lengths[i] = 0.4 + 0.08 * i;
        forces[i] = exp(8 * (lengths[i] - 1.5));
    }
    return SPLINE(lengths, forces);
}

Function *schutte_curves(Scope *scope) {
    Function *curves = NEW(scope, Function, CURVE_KINDS);
    curves[CURVE_ACTIVE] = active_curve(scope);
    curves[CURVE_PASSIVE] = passive_curve(scope);
    curves[CURVE_TENDON] = tendon_curve(scope);
    return curves;
}
