#include "body/tissue/learned.h"

static inline Lanes widen(const int16_t *values) {
#ifdef __AVX2__
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)values)));
#else
    return (Lanes){values[0], values[1], values[2], values[3], values[4], values[5], values[6], values[7]};
#endif
}

void KERNEL(add_patch)(SurfaceWork *work, const SkinPatch *patch) {
    float terms[MOST_PATCH_TERMS], weights[MOST_PATCH_COMPONENTS] = {0};
    int count = patch->component_count;
    for (int t = 0; t < patch->term_count; t++) {
        terms[t] = t ? terms[patch->terms[t].parent] * work->inputs[patch->terms[t].input] : 1;
        for (int k = 0; k < count; k++)
            weights[k] += terms[t] * patch->coefficients[t * count + k];
    }
    const int16_t *values = patch->components;
    for (int block = 0; block < patch_blocks(patch); block++) {
        Lanes sums[PATCH_BLOCK / LANES] = {0};
        for (int k = 0; k < count; k++)
            for (int i = 0; i < COUNT(sums); i++, values += LANES)
                sums[i] += weights[k] * widen(values);
        for (int i = 0; i < COUNT(sums); i++)
            BLOCK(work->sums, block * COUNT(sums) + i) = sums[i];
    }
    for (int i = 0; i < patch->vertex_count; i++) {
        const float *offset = work->sums + 3 * i;
        work->shape[patch->vertices[i]] += (Quad){offset[0], offset[1], offset[2], 0};
    }
}

void KERNEL(blend_shape)(const SurfaceWork *work, Vec3 *vertices) {
    const Skinning *skinning = work->surface->skinning;
    for (int v = 0; v < skinning->flesh->skin.vertex_count; v++) {
        const SkinWeights *weights = &skinning->weights[v];
        Quad at = work->shape[v], sum = {0};
        for (int i = 0; i < SKIN_BONES && weights->weights[i] > 0; i++) {
            const Quad *move = work->columns + 4 * weights->bones[i];
            sum += weights->weights[i] * (move[0] * at[0] + move[1] * at[1] + move[2] * at[2] + move[3]);
        }
        vertices[v] = vec3(sum[0], sum[1], sum[2]);
    }
}
