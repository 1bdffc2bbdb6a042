// Smooth warps of the space that a closed mesh lies in. They keep its detail, and do not fold it.
#pragma once

#include "body/tissue/closed_mesh.h"

// Brings the mesh's larger forms to those of a target that is already near it.
void warp_toward(Scope *scope, Mesh *mesh, const Mesh *target);
// Goes on, within a ball and less so toward its edge, down to forms as small as fingers.
void warp_finely(Scope *scope, Mesh *mesh, const Mesh *target, Vec3 centre, double radius);
// Swells the mesh over points that lie a little outside it. A mesh `around` the points tells which way is
// out.
void warp_over(Scope *scope, Mesh *mesh, const Vec3 *points, int count, const Mesh *around);
