#include "training/gait/norms.h"

#include "base/rigid.h"

// People keep the length of a step, in metres, at this share of their cadence (Murakami and Otaka 2017), if
// their centre of mass is this many metres high.
static const double WALK_RATIO = 0.0065, USUAL_HEIGHT = 0.99;

// Each curve eases from one turning point to the next. The degrees there are rounded from the norms of SCONE
// Studio, with the pelvis upright. The muscles fire in the phases that NOTICE.md credits.
static const struct {
    double percent, value;
} TURNS[STRIDE_CURVES][7] = {
    [CURVE_HIP] = {{-13, 25}, {4, 24}, {52, -17}, {87, 25}, {104, 24}},
    [CURVE_KNEE] = {{-2, 4}, {14, 19}, {43, 6}, {74, 63}, {98, 4}, {114, 19}},
    [CURVE_ANKLE] = {{-15, 2}, {6, -4}, {22, 7}, {53, 13}, {68, -17}, {85, 2}, {106, -4}},
    [CURVE_HAMSTRINGS] = {{-22, 0}, {0, 1}, {22, 0}, {78, 0}, {100, 1}},
    [CURVE_HIP_EXTENSORS] = {{-12, 0}, {7, 1}, {28, 0}, {88, 0}, {107, 1}},
    [CURVE_ABDUCTORS] = {{-8, 0}, {10, 1}, {50, 0}, {92, 0}, {110, 1}},
    [CURVE_DORSIFLEXORS] = {{-15, 0.4}, {3, 1}, {18, 0}, {55, 0}, {70, 0.4}, {85, 0.4}, {103, 1}}};

void usual_curve(StrideCurve curve, double values[STRIDE_POINTS]) {
    for (int point = 0, i = 0; point < STRIDE_POINTS; point++) {
        double percent = 100.0 * point / STRIDE_POINTS;
        while (TURNS[curve][i + 1].percent < percent)
            i++;
        values[point] = (curve < CURVE_HAMSTRINGS ? DEGREE : 1) *
                        lerp(TURNS[curve][i].value, TURNS[curve][i + 1].value,
                             ease((percent - TURNS[curve][i].percent) /
                                  (TURNS[curve][i + 1].percent - TURNS[curve][i].percent)));
    }
}

// Bodies of other sizes are taken to be dynamically similar.
double usual_cadence(const Biped *biped, double speed) {
    return sqrt(60 * speed / WALK_RATIO) * pow(USUAL_HEIGHT / biped->height, 0.75);
}
