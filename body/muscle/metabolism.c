#include "body/muscle/metabolism.h"

static const double DENSITY = 1059.7;     // kg/m³
static const double AEROBIC_FACTOR = 1.5; // on all heat, for the recovery that follows
static const double LEAST_HEAT = 1;       // W/kg
static const double SLOW_FASTEST = 0.4;   // the greatest speed of slow fibres, over that of fast ones

double muscle_mass(const Muscle *muscle) {
    return DENSITY * muscle->fibre_length * muscle->force / muscle->specific_tension;
}

// Slow fibres are recruited first (Bhargava, Pandy and Anderson 2004).
static double slow_share(const Muscle *muscle, double excitation) {
    double sine, cosine;
    sine_and_cosine(M_PI / 2 * excitation, &sine, &cosine);
    double slow = muscle->slow_twitch * sine, fast = (1 - muscle->slow_twitch) * (1 - cosine);
    return slow + fast > 0 ? slow / (slow + fast) : 1;
}

// In W/kg. `rate` is the fibres' lengthening over their greatest speed.
static double shortening_heat(double slow, double drive, double rate) {
    double slow_heat = 100 * fabs(rate) / SLOW_FASTEST;
    return rate > 0 ? 4 * slow_heat * drive
                    : (slow * fmin(slow_heat, 100) - 153 * (1 - slow) * rate) * drive * drive;
}

double metabolic_rate(const Hill *hill, FibreState state) {
    const Muscle *muscle = hill->muscle;
    double stretch = state.length / muscle->fibre_length,
           rate = state.speed / (muscle->fibre_length * muscle->fastest),
           overlap = curve_at(hill->curves[CURVE_ACTIVE], stretch).value,
           vigour = lerp(hill->slack_speed, 1, state.activation),
           force = muscle->force * state.activation * overlap *
                   curve_at(hill->curves[CURVE_VELOCITY], rate / vigour).value;
    double drive = fmax(state.excitation, (state.excitation + state.activation) / 2),
           slow = slow_share(muscle, state.excitation), long_share = stretch > 1 ? overlap : 1;
    double heat = AEROBIC_FACTOR * ((153 - 128 * slow) * pow(drive, 0.6) * (0.4 + 0.6 * long_share) +
                                    shortening_heat(slow, drive, rate) * long_share),
           mass = muscle_mass(muscle), work = -fmax(force, 0) * state.speed;
    // Negative work becomes heat, so the sum is never below zero.
    return fmax(fmax(mass * heat, -work), mass * LEAST_HEAT) + work;
}

double muscles_metabolic_rate(const Muscles *muscles, int muscle) {
    const Musculature *musculature = muscles->paths->musculature;
    const Hill *hill = &musculature->hills[muscle];
    const HillBlock *block = &musculature->blocks[muscle / LANES];
    double span = muscles->span[muscle], length = sqrt(square(span) + square(hill->height));
    return metabolic_rate(
        hill, (FibreState){clamp(muscles->excitation[muscle], block->least_activation[muscle % LANES],
                                 block->most_activation[muscle % LANES]),
                           muscles->activation[muscle], length, muscles->span_speed[muscle] * span / length});
}
