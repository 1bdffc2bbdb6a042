// What still water does to a surface that moves through it, eight bodies at a time, for kernels.
//
// A patch of area A, normal n and velocity v, of which v_n is along n and v_t across it, meets the force
//
//     f = -d/dt (m v_n n) - ρA/2 · (C_n |v_n| + C_l |v_t|) v_n n - ρA/2 · C_f |v| v
//
// The first term is the reaction of the added mass m, the water that moves with the patch. The second is the
// drag across it, and the lift of the water that it turns aside. The last is Blasius's laminar skin friction,
// C_f = 1.328 / √Re. The last two only ever take energy away.
#pragma once

#include "base/vec_lanes.h"

#define WATER_DENSITY 1000.0 // kg/m³
#define WATER_VISCOSITY 1e-6 // m²/s

// For one side. A fin's two sides give the slope of lift of a wing whose span is twice its chord.
#define NORMAL_DRAG 0.8f
#define FIN_LIFT 1.6f
#define BODY_LIFT 0.12f

// N·s/m for each square metre, along the normal.
static inline Lanes water_resistance(Lanes squared_speed, Lanes normal_speed, float lift) {
    Lanes across = lanes_sqrt(lanes_max(squared_speed - normal_speed * normal_speed, lanes_all(0)));
    return (float)(WATER_DENSITY / 2) * (NORMAL_DRAG * lanes_abs(normal_speed) + lift * across);
}

// The same in every direction, on a body of this length.
static inline Lanes water_friction(Lanes squared_speed, double length) {
    return (float)(WATER_DENSITY / 2 * 1.328 * sqrt(WATER_VISCOSITY / length)) *
           lanes_sqrt(lanes_sqrt(squared_speed));
}
