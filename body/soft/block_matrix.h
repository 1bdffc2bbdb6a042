// A soft step's matrix, in 3 × 3 blocks within each row's envelope, and its factors L·Lᵀ. It is for kernels.
#pragma once

#include "body/soft/soft_bundle.h"

static inline void add_outer(MatrixBlock *block, Vecs n, Lanes along) {
    block->rows[0] = vecs_step(block->rows[0], n, along * n.x);
    block->rows[1] = vecs_step(block->rows[1], n, along * n.y);
    block->rows[2] = vecs_step(block->rows[2], n, along * n.z);
}

static inline void add_diagonal(MatrixBlock *block, Lanes value) {
    block->rows[0].x += value;
    block->rows[1].y += value;
    block->rows[2].z += value;
}

static inline void add_block(MatrixBlock *to, const MatrixBlock *block, float sign) {
    for (int i = 0; i < 3; i++)
        to->rows[i] = vecs_step(to->rows[i], block->rows[i], lanes_all(sign));
}

static inline Vecs block_apply(const MatrixBlock *block, Vecs v) {
    return (Vecs){vecs_dot(block->rows[0], v), vecs_dot(block->rows[1], v), vecs_dot(block->rows[2], v)};
}

static inline MatrixBlock *block_at(const SoftBody *body, const SoftScratch *scratch, int row, int column) {
    return &scratch->blocks[body->masses[row].row + column - body->masses[row].first];
}

// A diagonal block of L keeps the reciprocals of its own diagonal.
static inline Vecs solve_lower(const MatrixBlock *l, Vecs v) {
    v.x *= l->rows[0].x;
    v.y = (v.y - l->rows[1].x * v.x) * l->rows[1].y;
    v.z = (v.z - l->rows[2].x * v.x - l->rows[2].y * v.y) * l->rows[2].z;
    return v;
}

static inline Vecs solve_upper(const MatrixBlock *l, Vecs v) {
    v.z *= l->rows[2].z;
    v.y = (v.y - l->rows[2].y * v.z) * l->rows[1].y;
    v.x = (v.x - l->rows[1].x * v.y - l->rows[2].x * v.z) * l->rows[0].x;
    return v;
}

static inline void factor_block(MatrixBlock *a) {
    Vecs *r = a->rows;
    r[0].x = 1.0f / lanes_sqrt(r[0].x);
    r[1].x *= r[0].x;
    r[2].x *= r[0].x;
    r[1].y = 1.0f / lanes_sqrt(r[1].y - r[1].x * r[1].x);
    r[2].y = (r[2].y - r[2].x * r[1].x) * r[1].y;
    r[2].z = 1.0f / lanes_sqrt(r[2].z - r[2].x * r[2].x - r[2].y * r[2].y);
}

// It also solves L·y = impulses.
static inline void factor(const SoftBody *body, const SoftScratch *scratch) {
    for (int i = 0; i < body->mass_count; i++) {
        Vecs y = scratch->impulses[i];
        for (int j = body->masses[i].first; j <= i; j++) {
            int first = max_int(body->masses[i].first, body->masses[j].first);
            MatrixBlock *own = block_at(body, scratch, i, j), sum = *own;
            const MatrixBlock *left = block_at(body, scratch, i, first),
                              *above = block_at(body, scratch, j, first);
            for (int k = 0; k < j - first; k++)
#pragma GCC unroll 3
                for (int r = 0; r < 3; r++)
                    sum.rows[r] = vecs_sub(sum.rows[r], block_apply(&above[k], left[k].rows[r]));
            if (j < i) {
                for (int r = 0; r < 3; r++)
                    own->rows[r] = solve_lower(block_at(body, scratch, j, j), sum.rows[r]);
                y = vecs_sub(y, block_apply(own, scratch->impulses[j]));
            } else {
                factor_block(&sum);
                *own = sum;
                scratch->impulses[i] = solve_lower(own, y);
            }
        }
    }
}

// Solves Lᵀ·Δv = y, in place.
static inline void substitute(const SoftBody *body, const SoftScratch *scratch) {
    for (int i = body->mass_count - 1; i >= 0; i--) {
        Vecs change = scratch->impulses[i] = solve_upper(block_at(body, scratch, i, i), scratch->impulses[i]);
        for (int j = body->masses[i].first; j < i; j++) {
            const Vecs *rows = block_at(body, scratch, i, j)->rows;
            scratch->impulses[j] =
                vecs_step(vecs_step(vecs_step(scratch->impulses[j], rows[0], -change.x), rows[1], -change.y),
                          rows[2], -change.z);
        }
    }
}
