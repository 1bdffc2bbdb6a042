// A bundled file whose physics has changed keeps its first edition beside it, as NAME-1.yaml. What was stored
// for a body of that edition gets that edition.
#pragma once

#include "body/engine/model.h"

#define FIRST_EDITION "-1"

// The file to read in place of `path`. It marks the body as revised, or as of the first edition.
const char *edition_path(Scope *scope, Body *body, const char *path);
// NULL if the body is of that edition already, or has no other.
const Model *model_first_edition(Scope *scope, const Model *model);
// Says that what is stored there gets the first edition.
void note_first_edition(Scope *scope, const Model *model, Place stored);
// The first edition, with a note, if that is what something stored under this hash was made for. Else
// `model`.
const Model *model_as_stored(Scope *scope, const Model *model, uint64_t hash, Place stored);
