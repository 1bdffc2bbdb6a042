// Opens a body by bundled name, or from a .yaml or .osim file.
#pragma once

#include "base/yml.h"
#include "body/engine/ground.h"

enum { BODY_FORMAT = 1 };

// The file of a bundled body, scenario or set of nets, or NULL if `name` is none. `kind` is its folder.
const char *bundled_path(Scope *scope, const char *kind, const char *name, const char *suffix);
// The bundled name, if it is one; else the path as `named_at.file` sees it. Fails with suggestions.
const char *find_input(Scope *scope, const char *kind, const char *name, Place named_at);

Body *body_load(Scope *scope, const char *name, Place named_at);
// A fresh copy of a model's body, in the same edition and set-up, that may be changed.
Body *body_load_again(Scope *scope, const Model *model);
Model *model_load(Scope *scope, const char *name, Place named_at);
// See edition.h.
Model *model_load_edition(Scope *scope, const char *name, bool first_edition, Place named_at);
// Set free on the ground, if body_can_be_set_free. `setup` may be NULL.
Model *model_load_free(Scope *scope, const char *name, const struct Setup *setup, const Solid *ground,
                       Place named_at);

// These fill an empty body.
void body_read_yaml(Scope *scope, Body *body, Place named_at);
// Forces and constraints named in `leave_out` are skipped.
void body_read_osim(Scope *scope, Body *body, const char *path, const Names *leave_out, Place named_at);

// A step that divides a row of the tables evenly.
double read_timestep(const Yml *node);
