// How a film draws what is in it: a whole man as a plain mannequin, a part of one as its own bones and
// muscles, and a thing as its shape.
#pragma once

#include "body/engine/model.h"
#include "body/import/mesh.h"

typedef struct {
    int bone; // as the API counts them
    Mesh mesh;
} PuppetPart;

typedef struct {
    const Body *body; // NULL for a thing
    PuppetPart *parts;
    int part_count;
    int muscle_count;              // all the body's, or none
    const struct SoftPuppet *soft; // or NULL; it then has no `body`, and its parts have no meshes
} Puppet;

Puppet puppet_create(Scope *scope, const Model *model);
Puppet puppet_for_thing(Scope *scope, const Collider *shape);

// A frame has each part's place and turn; then the eyes' place, their direction and how far they look, which
// is 0 without any; then each muscle's activation.
enum { PART_FLOATS = 7, SIGHT_FLOATS = 7 };
static inline int puppet_width(const Puppet *puppet) {
    return PART_FLOATS * puppet->part_count + SIGHT_FLOATS + puppet->muscle_count;
}
const char *puppet_part_name(const Puppet *puppet, int part);
// Returns the end of what it wrote.
float *puppet_put_part(float *frame, Frame place);
// A whole frame.
void puppet_put_thing(float *frame, Vec3 position, Quat turn);
