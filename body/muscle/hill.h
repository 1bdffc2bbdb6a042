// One Hill muscle in double precision, for statics and analysis. Stepping uses the kernel, which is tested
// against this.
#pragma once

#include "body/muscle/curves.h"

// Fibres keep a constant height across the tendon's line, so their state is their `span` along it.
typedef struct {
    const Muscle *muscle;
    const Curve *curves[CURVE_KINDS];
    double height, least_span;
    double slack_speed; // the share of the greatest speed that is left at zero activation
    bool elastic;
} Hill;

typedef struct {
    double force;   // in the tendon; never negative
    double passive; // the part of it that needs no activation
    double gain;    // the change in force for a unit change of activation
    double span, fibre_length;
} HillState;

Hill hill_create(CurveCache *cache, const Muscle *muscle);
// The state once the fibres have settled at this path length. With an elastic tendon they take all the speed.
// Without `passive`, the muscle is as in OpenSim's static optimisation: its tendon is rigid, its fibres have
// no elasticity or damping, and their greatest speed does not fall with activation.
HillState hill_settle(const Hill *hill, double length, double speed, double activation, bool passive);
