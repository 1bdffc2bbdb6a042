#include "body/import/edition.h"

#include "base/file.h"
#include "base/text.h"
#include "body/import/load.h"
#include "body/import/setup.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *edition_path(Scope *scope, Body *body, const char *path) {
    char real[PATH_MAX], bundled[PATH_MAX];
    if (!realpath(path, real) || !realpath(path_bundled(scope, "bodies"), bundled) ||
        !text_starts(real, scope_format(scope, "%s/", bundled)) || !text_ends(path, ".yaml"))
        return path;
    body->first_edition |= text_ends(path, FIRST_EDITION ".yaml");
    const char *first =
        scope_format(scope, "%.*s" FIRST_EDITION ".yaml", (int)(strlen(path) - strlen(".yaml")), path);
    if (!file_exists(first))
        return path;
    body->revised |= !body->first_edition;
    return body->first_edition ? first : path;
}

// A user's file may name parts that the first edition lacks.
const Model *model_first_edition(Scope *scope, const Model *model) {
    if (!model->body->revised)
        return NULL;
    Scope *trial = scope_trial(scope);
    if (CATCH(trial))
        return NULL;
    const Model *first = model_load_edition(trial, model->body->path, true, NOWHERE);
    return model->body->setup ? model_set_up(trial, first, model->body->setup) : first;
}

void note_first_edition(Scope *scope, const Model *model, Place stored) {
    note(scope, stored, "this was made for the first edition of '%s', so that edition is used",
         model->body->name);
}

const Model *model_as_stored(Scope *scope, const Model *model, uint64_t hash, Place stored) {
    const Model *first = hash && !model_has_hash(model, hash) ? model_first_edition(scope, model) : NULL;
    if (!first || !model_has_hash(first, hash))
        return model;
    note_first_edition(scope, model, stored);
    return first;
}
