// What fills each element: muscle and tendon where the bellies lie, and fat everywhere else.
#pragma once

#include "body/tissue/fem.h"
#include "body/tissue/flesh.h"

// A belly's muscle in one element.
typedef struct {
    int element;
    double volume;
    Vec3 direction;
} Strand;

typedef struct {
    Material *materials; // [element_count]
    double least_share;  // for fem_create
    Strand *strands;
    int *strand_starts; // [bellies + 1]
} Filling;

Filling fill_lattice(Scope *scope, const Lattice *lattice, const Flesh *flesh);

// The stress along a muscle's fibres, in pascals, when it pulls with this force.
float active_stress(const Muscle *muscle, float force);
