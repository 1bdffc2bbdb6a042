// Finds the nearest of many points, by a k-d tree.
#pragma once

#include "body/import/mesh.h"

typedef struct Nearest Nearest;

// The points are copied. `normals` may be NULL.
Nearest *nearest_create(Scope *scope, const Vec3 *points, const Vec3 *normals, int count);
// The index of the nearest point within `reach`, or -1. Points whose normals oppose `normal` are passed over.
int nearest_find(const Nearest *nearest, Vec3 point, Vec3 normal, double reach);

// Points all over a surface, about `spacing` apart.
Vec3 *mesh_scatter(Scope *scope, const Mesh *mesh, const Frame *frame, double spacing, int *count);
