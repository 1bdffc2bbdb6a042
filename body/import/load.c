#include "body/import/load.h"

#include "base/file.h"
#include "base/text.h"
#include "body/import/edition.h"
#include "body/import/setup.h"

#include <glob.h>
#include <string.h>

const char *bundled_path(Scope *scope, const char *kind, const char *name, const char *suffix) {
    if (!*name || strpbrk(name, "/\\."))
        return NULL;
    char *relative = scope_format(scope, "%s/%s%s", kind, name, suffix);
    for (char *c = relative; *c; c++)
        *c = (char)(*c == '_' ? '-' : *c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    const char *path = path_bundled(scope, relative);
    return file_exists(path) || folder_exists(path) ? path : NULL;
}

static void release_matches(void *matches) {
    globfree(matches);
}

const char *find_input(Scope *scope, const char *kind, const char *name, Place named_at) {
    const char *bundled = bundled_path(scope, kind, name, ".yaml");
    const char *path = path_beside(scope, named_at.file, name);
    if (bundled || strpbrk(name, "/\\.") || file_exists(path))
        return bundled ? bundled : path;
    glob_t *matches = NEW(scope, glob_t, 1);
    scope_defer(scope, release_matches, matches);
    glob(path_bundled(scope, scope_format(scope, "%s/*.yaml", kind)), 0, NULL, matches);
    if (!matches->gl_pathc)
        fail(scope, named_at,
             "'%s' is not a file, and the bundled %s cannot be found; set SINEW_DATA to the folder "
             "share/sinew",
             name, kind);
    const char **names = NEW(scope, const char *, matches->gl_pathc);
    int count = 0;
    for (size_t i = 0; i < matches->gl_pathc; i++) {
        names[count] = path_stem(scope, matches->gl_pathv[i]);
        count += !text_ends(names[count], FIRST_EDITION);
    }
    fail(scope, named_at, "'%s' is neither a file nor among the bundled %s; give a path, or one of: %s", name,
         kind, list_names(scope, names, count));
}

// A bare OpenSim model names no effectors, but a skull is surely a head.
static void find_head(Scope *scope, Body *body) {
    int bone = max_int(names_find(&body->bone_names, "skull"), names_find(&body->bone_names, "head"));
    if (bone < 0)
        return;
    Effector *head = body_add_effector(scope, body, "head", body->bones[bone].place);
    head->bone = bone;
    head->gazes = true;
}

static Body *read_body(Scope *scope, const char *path, bool first_edition, bool first_reading,
                       Place named_at) {
    Body *body = body_create(scope, path);
    body->first_edition = first_edition;
    body->first_reading = first_reading;
    if (text_ends(path, ".yaml") || text_ends(path, ".yml")) {
        body_read_yaml(scope, body, named_at);
    } else if (text_ends(path, ".osim")) {
        body_read_osim(scope, body, body->path, &(Names){0}, named_at);
        find_head(scope, body);
    } else {
        fail(scope, named_at, "'%s' is not a kind of body that Sinew reads; give a .yaml or .osim file",
             path);
    }
    return body;
}

static FormerReading read_as_before(Scope *trial, const Body *body) {
    if (CATCH(trial))
        return (FormerReading){0};
    const Model *model =
        model_compile(trial, read_body(trial, body->path, body->first_edition, true, NOWHERE));
    return (FormerReading){model->hash, model->musculature->muscle_count};
}

Body *body_load(Scope *scope, const char *name, Place named_at) {
    return read_body(scope, find_input(scope, "bodies", name, named_at), false, false, named_at);
}

// Its notes have been given already.
Body *body_load_again(Scope *scope, const Model *model) {
    Scope *quiet = scope_trial(scope);
    if (CATCH(quiet))
        fail(scope, NOWHERE, "%s", scope_error(quiet));
    Body *body = read_body(quiet, model->body->path, model->body->first_edition, false, NOWHERE);
    if (model->body->setup)
        setup_apply(quiet, model->body->setup, body);
    return body;
}

Model *model_load_edition(Scope *scope, const char *name, bool first_edition, Place named_at) {
    Body *body =
        read_body(scope, find_input(scope, "bodies", name, named_at), first_edition, false, named_at);
    Model *model = model_compile(scope, body);
    if (body->corrected) {
        Scope *holder = scope_child(scope);
        body->former = read_as_before(scope_trial(holder), body);
        scope_destroy(holder);
    }
    return model;
}

Model *model_load(Scope *scope, const char *name, Place named_at) {
    return model_load_edition(scope, name, false, named_at);
}

Model *model_load_free(Scope *scope, const char *name, const Setup *setup, const Solid *ground,
                       Place named_at) {
    Body *body = body_load(scope, name, named_at);
    if (setup)
        setup_apply(scope, setup, body);
    if (body_can_be_set_free(body))
        body_set_free(scope, body, ground);
    return model_compile(scope, body);
}
