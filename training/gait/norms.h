// How people walk, in outline, which tuning draws a gait toward.
#pragma once

#include "training/gait/meter.h"

// The rough shape of any curve but the force, at an ordinary pace: in rad, or from 0 to 1 for muscles.
void usual_curve(StrideCurve curve, double values[STRIDE_POINTS]);
// In steps a minute.
double usual_cadence(const Biped *biped, double speed);
