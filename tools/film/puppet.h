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
    int muscle_count; // all the body's, or none
} Puppet;

Puppet puppet_create(Scope *scope, const Model *model);
Puppet puppet_for_thing(Scope *scope, const Collider *shape);

// A frame has each part's place and turn; then the eyes' place, their direction and how far they look, which
// is 0 without any; then each muscle's activation.
enum { PART_FLOATS = 7, SIGHT_FLOATS = 7 };
static inline int puppet_width(const Puppet *puppet) {
    return PART_FLOATS * puppet->part_count + SIGHT_FLOATS + puppet->muscle_count;
}
static inline const char *puppet_part_name(const Puppet *puppet, int part) {
    return puppet->body ? puppet->body->bones[puppet->parts[part].bone + 1].name : "shape";
}
