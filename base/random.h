// A seeded generator whose whole state the caller holds (SplitMix64; Steele, Lea and Flood 2014).
#pragma once

#include <math.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

// One of a seed's many independent streams.
static inline Random random_stream(uint64_t seed, uint64_t stream) {
    Random mixer = {seed};
    mixer.state = random_bits(&mixer) + stream;
    return (Random){random_bits(&mixer)};
}

static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

// Standard normal, by Box and Muller's transform.
static inline double random_normal(Random *random) {
    double radius = sqrt(-2 * log(1 - random_between(random, 0, 1)));
    return radius * cos(random_between(random, 0, 2 * M_PI));
}

static inline int random_below(Random *random, int count) {
    return (int)(random_bits(random) % (uint64_t)count);
}
