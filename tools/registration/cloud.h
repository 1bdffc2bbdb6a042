// A surface as points spread evenly over it, and the pairing of two such surfaces.
#pragma once

#include "body/tissue/closed_mesh.h"
#include "body/tissue/nearest.h"

typedef struct {
    Vec3 *points, *normals; // a normal is zero where the surface is too rough or thin to have one
    int count;
    Vec3 centre;
    double radius;  // m, of gyration
    double spacing; // m, between neighbours
    const Nearest *nearest;
} Cloud;

// It keeps `samples`.
Cloud cloud_of_samples(Scope *scope, MeshSamples samples, double area);
Cloud cloud_of_mesh(Scope *scope, const Mesh *mesh, int count);
// The same for a mesh that may be noisy or inside out.
Cloud cloud_of_scan(Scope *scope, const Mesh *mesh, int count);

// A point of the body's own surface, and the way to the scan from it.
typedef struct {
    int own;
    Vec3 direction; // a unit vector
    double gap;     // m, along it
} Pair;

// The way from a point of a surface to a place. Near by, it is along the normal, so that the two may slide.
Pair cloud_pair(const Cloud *surface, int point, Vec3 place);
// Pairs up to `most` of the scan's points with the nearest on `own`, and as many the other way. Those that
// find only an edge of the scan, or find it further off than `reach`, are left out: that part may not have
// been scanned. `pairs` has room for twice `most`.
int clouds_pair(const Cloud *own, const Cloud *scan, int most, double reach, Pair *pairs);
// The RMS distance from the scan's points to the other surface, in metres.
double cloud_distance(const Cloud *own, const Cloud *scan);
