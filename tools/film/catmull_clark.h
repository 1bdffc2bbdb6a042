// Catmull and Clark's (1978) subdivision. Unlike Loop's it takes quadrilaterals whole, so a symmetric cage
// stays so.
#pragma once

#include "body/import/mesh.h"

// A triangle repeats its last corner.
typedef struct {
    int corners[4];
} Quadrilateral;

// The faces may go round either way. The result faces outward, and starts with the cage's own vertices,
// moved.
Mesh catmull_clark(Scope *scope, const Vec3 *vertices, int vertex_count, const Quadrilateral *faces,
                   int face_count, int levels);
