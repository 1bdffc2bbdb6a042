// Carries points with the lattice. Each also follows half of its nodes' deformation gradients, which hides
// the facets of coarse elements (Phong deformation; James 2020).
#pragma once

#include "body/tissue/fem.h"

typedef struct {
    Quad columns[3];
} Gradient;

typedef struct {
    const Lattice *lattice;
    const Quad *positions;
    Gradient *gradients; // [node_count]: the mean of its elements'
    int *neighbour_starts, *neighbours;
    Quad *slopes; // beside `neighbours`: what its offset from the node adds to each column of the gradient
} Deformation;

// It reads `positions` at each update.
Deformation *deformation_create(Scope *scope, const Lattice *lattice, const Quad *positions);
void deformation_update(Deformation *deformation, Workers *workers);

// Where a point that lay at `rest` is now.
Vec3 deformation_point(const Deformation *deformation, const Embedding *at, Vec3 rest);
// The principal strain of greatest size.
float deformation_strain(const Deformation *deformation, const Embedding *at);
