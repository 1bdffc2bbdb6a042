// Turns a bone's shapes into one surface. Ellipsoids, tubes and plates melt smoothly into one another.
#pragma once

#include "body/import/mesh.h"
#include "body/skeleton/skeleton.h"

// Shapes that are meshes are passed over.
Mesh sculpt(Scope *scope, const Shape *shapes, int count);

// From a point in the bone's frame to its shapes, unblended; negative inside.
double shapes_distance(const Shape *shapes, int count, Vec3 point);

// The triangles' corners, in 16 bits each if there are fewer than 65535 vertices and else in 32.
const void *pack_indices(Scope *scope, const Mesh *mesh, size_t *size);

// A mesh for each bone, in its frame. A bone with nothing to show gets a plain shape, and one note names the
// mesh files that could not be used.
Mesh *bone_meshes(Scope *scope, const Skeleton *skeleton);
