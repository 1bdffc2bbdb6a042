// A closed surface sampled on a grid of cubic cells, each cut into voxels. The lattice is built from it.
#pragma once

#include "body/import/mesh.h"

#include <stdint.h>

enum {
    VOXEL_OUTSIDE,
    VOXEL_INSIDE,
    VOXEL_GRAZED
}; // grazed: its sample is outside, but the surface crosses it

typedef struct {
    int x, y, z;
} Index3;

typedef struct {
    Vec3 origin;
    double spacing; // of the cells
    Index3 cells;   // with empty ones all around
    int fineness;   // voxels along a cell; even
    int8_t *states; // [voxel_count]
} Voxels;

// Fails if the surface is too thin for its extent to be sampled so finely.
Voxels voxels_create(Scope *scope, const Mesh *surface, double spacing, int fineness);
// Where a voxel is sampled, in cells from its cell's corner. `voxel` counts from that corner too.
Vec3 voxels_sample(const Voxels *voxels, Index3 voxel);

static inline int8_t *voxels_state(const Voxels *voxels, Index3 voxel) {
    size_t width = (size_t)voxels->cells.x * voxels->fineness,
           height = (size_t)voxels->cells.y * voxels->fineness;
    return &voxels->states[(voxel.z * height + voxel.y) * width + voxel.x];
}
static inline Index3 voxels_holding(const Voxels *voxels, Vec3 point) {
    Vec3 at = vec_scale(vec_sub(point, voxels->origin), voxels->fineness / voxels->spacing);
    return (Index3){(int)at.x, (int)at.y, (int)at.z};
}
// The place of an index in a box that is filled along x, then y, then z.
static inline Index3 index_in_box(int index, Index3 box) {
    return (Index3){index % box.x, index / box.x % box.y, index / box.x / box.y};
}

// Visits points about `gap` apart or closer all over a surface, each with the area that it stands for.
void scatter_on_surface(const Mesh *surface, double gap,
                        void (*visit)(void *context, Vec3 point, double area), void *context);
