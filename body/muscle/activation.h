// Activation dynamics, eight muscles at a time, for kernels.
#pragma once

#include "body/muscle/musculature.h"

// First-order dynamics (Thelen 2003), stepped by a rational form of the exponential that cannot overshoot.
static inline Lanes activate(const HillBlock *block, Lanes activation, Lanes excitation, float timestep) {
    excitation = lanes_min(lanes_max(excitation, block->least_activation), block->most_activation);
    Lanes level = 0.5f + 1.5f * activation;
    IntLanes rising = excitation > activation;
    Lanes x = timestep * lanes_select(rising, lanes_all(1), level) /
              lanes_select(rising, block->activation_time * level, block->deactivation_time);
    for (int i = 0; i < LANES && block->any_smoothed; i++)
        if (block->smoothing[i] > 0) { // De Groote et al. 2016 blend the two rates
            float share = 0.5f + 0.5f * tanhf(block->smoothing[i] * (excitation[i] - activation[i]));
            x[i] = timestep * (share / (block->activation_time[i] * level[i]) +
                               (1 - share) * level[i] / block->deactivation_time[i]);
        }
    return excitation + (activation - excitation) / (1.0f + x * (1.0f + 0.5f * x));
}

// The time constant with which this activation falls, in seconds.
static inline Lanes falling_time(const HillBlock *block, Lanes activation) {
    return block->deactivation_time / (0.5f + 1.5f * activation);
}

// The inverse: the excitation that draws activation toward `wanted` with the time constant `lag`, as far as 0
// and 1 allow.
static inline Lanes excitation_for(const HillBlock *block, Lanes activation, Lanes wanted, float lag,
                                   float timestep) {
    Lanes own_lag = lanes_select(wanted > activation, block->activation_time * (0.5f + 1.5f * activation),
                                 falling_time(block, activation));
    return lanes_clamp(
        activation + (wanted - activation) * (own_lag + timestep / 2) * (1 / (lag + timestep / 2)), 0, 1);
}
