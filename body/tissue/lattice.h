// A body-centred cubic lattice of tetrahedra that covers a closed surface. Parts that lie close without being
// joined get their own copies of the nodes and elements that they would share.
#pragma once

#include "body/tissue/voxels.h"

// All elements are congruent: nodes 0 and 1 are cells' centres, 2 and 3 are corners, and the volume is
// positive.
typedef struct {
    int nodes[4];
    float share; // of its volume that lies inside the surface
    int twin;    // the next element in the same place, or -1
    Vec3 centre; // of what it holds
} Element;

// A point that rides in an element.
typedef struct {
    int element;
    float weights[4]; // beside the element's nodes
} Embedding;

typedef struct {
    Vec3 *nodes;
    Element *elements; // neighbours are mostly near one another
    int node_count, element_count;
    Embedding *surface; // [the surface's vertices]
    Vec3 origin;
    double spacing;
    Index3 cells;
    int *first_element; // twelve places a cell; -1 where there is none
} Lattice;

Lattice *lattice_with_spacing(Scope *scope, const Mesh *surface, double spacing);
// With at least `count` elements, and as few more as a short search finds.
Lattice *lattice_with_count(Scope *scope, const Mesh *surface, int count);

// False if no element holds the point.
bool lattice_locate(const Lattice *lattice, Vec3 point, Embedding *embedding);
// A point that no element holds is extrapolated from one nearby.
Embedding lattice_nearest(const Lattice *lattice, Vec3 point);

static inline double lattice_element_volume(const Lattice *lattice) {
    return pow(lattice->spacing, 3) / 12;
}
// From node 0 to each of the others, as columns.
static inline Mat3 lattice_edges(const Lattice *lattice, int element) {
    const int *nodes = lattice->elements[element].nodes;
    const Vec3 *at = lattice->nodes;
    return (Mat3){vec_sub(at[nodes[1]], at[nodes[0]]), vec_sub(at[nodes[2]], at[nodes[0]]),
                  vec_sub(at[nodes[3]], at[nodes[0]])};
}
