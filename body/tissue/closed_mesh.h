// Measures and checks of meshes that enclose a volume.
#pragma once

#include "body/tissue/field.h"

// A triangle, as seen from one of its vertices.
typedef struct {
    int triangle, next, last; // and its other two vertices, anticlockwise
} Wedge;

// The wedges about vertex v are wedges[start[v]] to before wedges[start[v + 1]].
typedef struct {
    int *start;
    Wedge *wedges;
} Fans;

#define EACH_WEDGE(w, fans, v)                                                                               \
    for (const Wedge *w = (fans)->wedges + (fans)->start[v]; (w) < (fans)->wedges + (fans)->start[(v) + 1];  \
         (w)++)

Fans mesh_fans(Scope *scope, const Mesh *mesh);
// The wedge at `from` whose next vertex is `to`, or NULL.
const Wedge *fans_find(const Fans *fans, int from, int to);

// At right angles to a triangle, and as long as its area.
Vec3 triangle_area(Vec3 a, Vec3 b, Vec3 c);
Vec3 *mesh_normals(Scope *scope, const Mesh *mesh);
Box mesh_box(const Mesh *mesh);
double mesh_area(const Mesh *mesh);
double mesh_volume(const Mesh *mesh);

// Points of a surface, with its normal at each.
typedef struct {
    Vec3 *points, *normals;
    int count;
} MeshSamples;

// Spread evenly by area, so that a finely meshed face counts for no more than a back.
MeshSamples mesh_samples(Scope *scope, const Mesh *mesh, int count);

// The triangles that have a wanted corner, with their vertices in the same order. With no test, all are
// wanted.
Mesh mesh_part(Scope *scope, const Mesh *mesh, bool (*wanted)(const void *context, Vec3 point),
               const void *context);
void mesh_turn_inside_out(Mesh *mesh);

// Tells what lies inside a closed mesh, which must outlive it and not change.
typedef struct Interior Interior;
Interior *interior_create(Scope *scope, const Mesh *mesh);
bool interior_holds(const Interior *interior, Vec3 point);
// Whether the next 0.1 m in a direction, tried every 5 mm, is all outside.
bool interior_is_clear(const Interior *interior, Vec3 from, Vec3 direction);

// The mesh with its seams joined, its faces turned outward, and loose vertices and small separate pieces left
// out. Fails unless that is one closed manifold. `file` is for messages.
Mesh mesh_closed(Scope *scope, const Mesh *mesh, const char *file);
// The same for a mesh that may have holes. Its faces all turn one way, which may be inward.
Mesh mesh_joined(Scope *scope, const Mesh *mesh, const char *file);
