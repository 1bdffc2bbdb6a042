// Muscles as volumes along their paths.
#pragma once

#include "body/tissue/flesh.h"

// In cubic metres, from the peak force and the fibre length.
double belly_volume(const Muscle *muscle);
// How much of a path of this length is shown as tendon.
double belly_tendon_length(const Muscle *muscle, double path_length);

Belly belly_create(Scope *scope, const Model *model, const Pose *pose, int muscle);
// Adds a closed tube.
void belly_add_surface(Scope *scope, Mesh *mesh, const Belly *belly);
