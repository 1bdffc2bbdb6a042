// Eight floats at a time. A kernel file is compiled twice, portably and for AVX2: it names its functions
// with KERNEL, and callers choose between the two at run time with PICK_KERNEL.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#ifdef __AVX2__
#include <immintrin.h>
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_portable
#endif

#ifdef SINEW_AVX2_KERNELS
#define PICK_KERNEL(name)                                                                                    \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? name##_avx2 : name##_portable)
#else
#define PICK_KERNEL(name) name##_portable
#endif
#define DECLARE_KERNEL(name, ...)                                                                            \
    void name##_portable(__VA_ARGS__);                                                                       \
    void name##_avx2(__VA_ARGS__)

enum { LANES = 8 };

// The alignment is spelt out because it would otherwise differ between the two compilations.
typedef float Lanes __attribute__((vector_size(32), aligned(32), may_alias));
typedef int32_t IntLanes __attribute__((vector_size(32), aligned(32), may_alias));
typedef float Quad __attribute__((vector_size(16), may_alias));
typedef double Quartet __attribute__((vector_size(32), aligned(32), may_alias));

static inline int lane_blocks(int count) {
    return (count + LANES - 1) / LANES;
}
static inline int lane_padded(int count) {
    return lane_blocks(count) * LANES;
}

// Block `block` of an aligned, padded array of floats.
#define BLOCK(array, block) (((Lanes *)(array))[block])

static inline Lanes lanes_all(float v) {
    return (Lanes){v, v, v, v, v, v, v, v};
}
static inline Lanes lanes_abs(Lanes a) {
    return (Lanes)((IntLanes)a & INT32_MAX);
}

#ifdef __AVX2__
static inline Lanes lanes_select(IntLanes mask, Lanes yes, Lanes no) {
    return _mm256_blendv_ps(no, yes, (__m256)mask);
}
static inline Lanes lanes_min(Lanes a, Lanes b) {
    return _mm256_min_ps(a, b);
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    return _mm256_max_ps(a, b);
}
static inline Lanes lanes_sqrt(Lanes a) {
    return _mm256_sqrt_ps(a);
}
static inline bool lanes_any(IntLanes mask) {
    return _mm256_movemask_ps((__m256)mask) != 0;
}

// Turns eight rows of four into four columns of eight.
static inline void lanes_from_rows(const Quad rows[LANES], Lanes columns[4]) {
    Lanes a = _mm256_set_m128(rows[4], rows[0]), b = _mm256_set_m128(rows[5], rows[1]);
    Lanes c = _mm256_set_m128(rows[6], rows[2]), d = _mm256_set_m128(rows[7], rows[3]);
    Lanes ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    Lanes cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    columns[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    columns[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xee);
    columns[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    columns[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xee);
}
static inline void lanes_to_rows(const Lanes columns[4], Quad rows[LANES]) {
    Lanes ab_low = _mm256_unpacklo_ps(columns[0], columns[1]),
          ab_high = _mm256_unpackhi_ps(columns[0], columns[1]);
    Lanes cd_low = _mm256_unpacklo_ps(columns[2], columns[3]),
          cd_high = _mm256_unpackhi_ps(columns[2], columns[3]);
    Lanes pairs[4] = {_mm256_shuffle_ps(ab_low, cd_low, 0x44), _mm256_shuffle_ps(ab_low, cd_low, 0xee),
                      _mm256_shuffle_ps(ab_high, cd_high, 0x44), _mm256_shuffle_ps(ab_high, cd_high, 0xee)};
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_castps256_ps128(pairs[i]);
        rows[i + 4] = _mm256_extractf128_ps(pairs[i], 1);
    }
}
#else
static inline Lanes lanes_select(IntLanes mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (IntLanes)yes) | (~mask & (IntLanes)no));
}
static inline Lanes lanes_min(Lanes a, Lanes b) {
    return lanes_select(a < b, a, b);
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    return lanes_select(a > b, a, b);
}
static inline Lanes lanes_sqrt(Lanes a) {
    for (int i = 0; i < LANES; i++)
        a[i] = sqrtf(a[i]);
    return a;
}
static inline bool lanes_any(IntLanes mask) {
    int32_t any = 0;
    for (int i = 0; i < LANES; i++)
        any |= mask[i];
    return any != 0;
}
static inline void lanes_from_rows(const Quad rows[LANES], Lanes columns[4]) {
    for (int k = 0; k < 4; k++)
        columns[k] = (Lanes){rows[0][k], rows[1][k], rows[2][k], rows[3][k],
                             rows[4][k], rows[5][k], rows[6][k], rows[7][k]};
}
static inline void lanes_to_rows(const Lanes columns[4], Quad rows[LANES]) {
    for (int i = 0; i < LANES; i++)
        rows[i] = (Quad){columns[0][i], columns[1][i], columns[2][i], columns[3][i]};
}
#endif

// NaN becomes `low`, so the result is always safe as an index.
static inline Lanes lanes_clamp(Lanes a, float low, float high) {
    return lanes_min(lanes_max(a, lanes_all(low)), lanes_all(high));
}
static inline float lanes_sum(Lanes a) {
    return ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]));
}
// A convergent of Lambert's continued fraction; within 2e-5 of tanh everywhere.
static inline Lanes lanes_tanh(Lanes a) {
    Lanes x = lanes_clamp(a, -6.5f, 6.5f), s = x * x;
    Lanes above = x * (654729075.0f + s * (91891800.0f + s * (2837835.0f + s * (25740.0f + s * 55.0f))));
    Lanes below = 654729075.0f + s * (310134825.0f + s * (18918900.0f + s * (315315.0f + s * (1485.0f + s))));
    return above / below;
}
