// Who may train in a folder.
#include "base/text.h"
#include "base/yml.h"
#include "control/locomotion/gait_controller.h"
#include "control/recovery/repertoire.h"
#include "control/swimming/swim_gait.h"
#include "storage/output.h"
#include "training/session/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *path;
    int file;
} Lock;

static void unlock(void *resource) {
    const Lock *lock = resource;
    unlink(lock->path);
    close(lock->file);
}

// The kernel lets go of the lock however the process ends, so a file that is left behind holds nobody up.
void folder_lock(Scope *scope, const char *folder, const char *const *files) {
    for (; *files; files++)
        output_guard(scope, path_join(scope, folder, *files));
    output_guard(scope, path_join(scope, folder, ".lock"));
    folder_prepare(scope, folder);
    Lock *lock = NEW(scope, Lock, 1);
    lock->path = path_join(scope, folder, ".lock");
    lock->file = open(lock->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock->file < 0)
        cannot_write(scope, folder);
    struct stat status;
    if (flock(lock->file, LOCK_EX | LOCK_NB) != 0 || fstat(lock->file, &status) != 0 || !status.st_nlink) {
        close(lock->file);
        fail(scope, IN_FILE(folder),
             "another training is using this folder; wait for it to end, or choose another folder");
    }
    scope_defer(scope, unlock, lock);
}

void folder_require_body(Scope *scope, const char *folder, BodyIdentity identity) {
    for (const char *const *file = WORDS("manifest.yaml", GAIT_FILE, REPERTOIRE_FILE, SWIM_FILE); *file;
         file++) {
        uint64_t hash = stored_body_hash(scope, folder, *file);
        if (hash && !identity_has_hash(identity, hash))
            fail(scope, IN_FILE(path_join(scope, folder, *file)),
                 "this folder holds nets for another body, or for this one before it was changed; choose "
                 "another folder, or add --replace");
    }
}

// NULL if there is none that names a body.
static const Yml *read_manifest(Scope *holder, const char *folder) {
    Scope *scope = scope_trial(holder);
    if (CATCH(scope))
        return NULL;
    const Yml *root = yml_load(scope, path_join(scope, folder, "manifest.yaml"), INT32_MAX, NOWHERE);
    yml_text(yml_require(yml_require(root, "body"), "hash"));
    yml_text(yml_require(yml_require(root, "body"), "name"));
    return root;
}

Incumbent incumbent_of(const Yml *training, uint64_t digest) {
    bool same = digest_value(yml_text_or(training, "digest", "")) == digest;
    bool finished = yml_flag_or(training, "finished", false);
    return (Incumbent){same && finished, same && !finished,
                       same ? INFINITY : yml_number_or(training, "score", 0, LARGEST, INFINITY)};
}

// Damaged nets are simply replaced.
static Incumbent size_up(const Yml *root, const char *folder, const Model *model, const Recipe *recipe) {
    Scope *scope = root->scope;
    if (CATCH(scope))
        return (Incumbent){.score = INFINITY};
    controller_load(scope, model, folder, "", NOWHERE);
    uint64_t body_hash = digest_value(yml_text_or(yml_find(root, "body"), "hash", ""));
    return incumbent_of(yml_find(root, "training"), recipe_digest(recipe, body_hash));
}

Incumbent folder_claim(Scope *scope, const char *folder, const Model *model, const Recipe *recipe,
                       bool replace) {
    folder_lock(scope, folder, WORDS("manifest.yaml", "report.html"));
    Scope *scratch = scope_child(scope);
    const Yml *root = read_manifest(scratch, folder), *body = yml_find(root, "body");
    if (root && !replace && !model_has_hash(model, digest_value(yml_text_or(body, "hash", ""))))
        fail(scope, body->place,
             "this folder holds nets for another body, or for '%s' before it was changed; choose another "
             "folder, or add --replace",
             yml_text_or(body, "name", ""));
    Incumbent incumbent = root ? size_up(root, folder, model, recipe) : (Incumbent){.score = INFINITY};
    scope_destroy(scratch);
    return incumbent;
}
