// Checks that the tests of skins share.
#pragma once

#include "body/tissue/skin.h"
#include "body/tissue/skinning.h"

// `tissue` is the YAML inside a `tissue` map.
Flesh *make_flesh(const char *body, const char *tissue);
// Asserts one closed, outward, manifold piece with no handles.
void check_sphere(const Mesh *mesh);
// The share of a bone's vertices that the skin encloses.
double share_under_skin(const Flesh *flesh, const Interior *interior, int bone);
int bone_named(const Flesh *flesh, const char *name);
