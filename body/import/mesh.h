// Triangle meshes, from VTP, OBJ and STL files.
#pragma once

#include "base/scope.h"
#include "base/vec.h"

enum { MOST_MESH_VERTICES = 5000000 };

typedef struct {
    int corners[3]; // anticlockwise from outside
} Triangle;

typedef struct {
    Vec3 *vertices;
    Triangle *triangles;
    int vertex_count, triangle_count;
} Mesh;

Mesh mesh_read(Scope *scope, const char *path);

int mesh_add_vertex(Scope *scope, Mesh *mesh, Vec3 vertex);
// As a fan of triangles.
void mesh_add_polygon(Scope *scope, Mesh *mesh, const int *corners, int count);
// Adds a copy of `part`, scaled and then placed.
void mesh_add(Scope *scope, Mesh *mesh, const Mesh *part, Vec3 scale, Frame frame);
