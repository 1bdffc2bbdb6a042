// Measures a walk as a gait laboratory would: stride by stride, from each foot's strike to its next.
#pragma once

#include "body/engine/ground.h"
#include "control/locomotion/biped.h"

enum { STRIDE_POINTS = 50, LONGEST_STRIDE = 250 }; // the second in rows, which are a control period apart

// The ground's vertical force, in weights; three angles, in rad; and the activations of four sets of muscles.
typedef enum {
    CURVE_FORCE,
    CURVE_HIP,
    CURVE_KNEE,
    CURVE_ANKLE,
    CURVE_HAMSTRINGS,
    CURVE_HIP_EXTENSORS,
    CURVE_ABDUCTORS,
    CURVE_DORSIFLEXORS,
    STRIDE_CURVES
} StrideCurve;
enum { MUSCLE_CURVES = STRIDE_CURVES - CURVE_HAMSTRINGS };

// Means over strides.
typedef struct {
    double strides;  // how many, of either leg
    Vec3 velocity;   // m/s
    double cadence;  // steps a minute
    double width;    // m between the ankles at a strike, to the right of the way of travel
    double stance;   // the share of a stride in which the foot bears weight
    double peaks[2]; // weights: the highest vertical force in each half of that
    double power;    // W, of the muscles
    double curves[STRIDE_CURVES][STRIDE_POINTS]; // evenly from the strike
} GaitFigures;

typedef struct {
    const Biped *biped;
    double period; // s
    struct {
        float rows[LONGEST_STRIDE][STRIDE_CURVES];
        float (*shares)[MUSCLE_CURVES]; // [the leg's muscles]: of each set's strength
        int count;     // since the last strike; past LONGEST_STRIDE if there was none so lately
        int airborne;  // rows
        Vec3 centre;   // m, of mass, at that strike
        double energy; // J since
    } legs[2];
    GaitFigures sums;
} GaitMeter;

void meter_start(Scope *scope, GaitMeter *meter, const Biped *biped, double period);
// `loads` are the mean vertical forces on the feet in the period, in N, and `power` is the muscles', in W.
void meter_add_row(GaitMeter *meter, const Simulation *body, const double loads[2], double power);
// Of the strides that have ended since `sums` was last zeroed.
GaitFigures meter_figures(const GaitMeter *meter);

// The vertical force on each foot in the last step, in N, from all but the body itself.
void feet_loads(const Biped *biped, const Simulation *body, double loads[2]);
Vec3 centre_of_mass(const Pose *pose);
// Of all the muscles, in W.
double muscles_power(const Muscles *muscles);
