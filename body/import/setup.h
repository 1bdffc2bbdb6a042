// What a command line adds to a body in place of a body file: effectors and locks. Nets and runs keep it.
#pragma once

#include "base/yml.h"
#include "body/engine/model.h"

typedef struct {
    const char *name, *bone;
    Vec3 point;
} NamedEffector;

typedef struct Setup {
    NamedEffector *effectors;
    const char **locked; // coordinates
    int effector_count, locked_count;
    Place place;
} Setup;

// From a map of `effectors`, each with a `bone` and a `point`, and a list `locked`.
const Setup *setup_read(Scope *scope, const Yml *node);
// An effector takes the place of one of its name.
void setup_apply(Scope *scope, const Setup *setup, Body *body);
// The model's file again, with this set-up in place of any that it had. `setup` must last.
const Model *model_set_up(Scope *scope, const Model *model, const Setup *setup);
