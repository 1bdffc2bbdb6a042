// Divides the muscles among regions, and chooses the postural coordinates that each region's nets see.
#pragma once

#include "training/sampling/samples.h"

void find_regions(Scope *scope, const Model *model, const Recipe *recipe, Controller *controller);
// The limb where most of the region's muscles are at home.
int region_limb(const Model *model, const Region *region);
// Fills each region's mean and basis, from the samples' principal components.
// `formerly` gives the inputs that checkpoints of formats 1 and 2 are for.
void find_coordinates(Scope *scope, const Recipe *recipe, const Samples *samples, bool formerly,
                      Controller *controller);
