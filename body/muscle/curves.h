// The four curves of a Hill muscle, tabulated so that one kernel serves every muscle model.
// Lengths are over the optimal or slack length, speeds over the greatest, forces over the peak.
#pragma once

#include "base/lanes.h"
#include "body/model/body.h"

enum { CURVE_PIECES = 96 };

// Equal cubic pieces, with a straight piece before and after.
typedef struct {
    Quad pieces[CURVE_PIECES + 2]; // coefficients, lowest power first
    float start, scale;            // piece i + 1 starts where (x - start) * scale is i
} Curve;

// Shares one table among all muscles whose curve has the same settings.
typedef struct CurveCache CurveCache;
CurveCache *curve_cache_create(Scope *scope);
const Curve *curve_for(CurveCache *cache, const Muscle *muscle, CurveKind kind);

// The value and slope.
static inline Jet curve_at(const Curve *curve, double x) {
    double at = (x - curve->start) * curve->scale + 1;
    int piece = at >= 1 ? (int)(at < CURVE_PIECES + 1 ? at : CURVE_PIECES + 1) : 0;
    Quad c = curve->pieces[piece];
    double t = at - piece;
    return (Jet){c[0] + t * (c[1] + t * (c[2] + t * c[3])),
                 (c[1] + t * (2 * c[2] + t * 3 * c[3])) * curve->scale, 0};
}
