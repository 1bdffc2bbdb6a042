// The file in a folder of nets that holds a skill of the whole body.
#pragma once

#include "base/yml.h"
#include "body/engine/model.h"

typedef struct {
    const char *skill; // as `sinew train --skill` has it
    const char *name;
    int format;
    const char *const *keys;
    const char *belongs; // such as "this gait belongs"
} SkillFile;

// How such a file knows its body, as the body's own file has it.
typedef struct {
    const char *name;
    uint64_t hash;
    uint64_t former_hash; // under an earlier reading; or 0
} BodyIdentity;

static inline BodyIdentity model_identity(const Model *model) {
    return (BodyIdentity){model->body->name, model->hash, model->body->former.hash};
}
static inline bool identity_has_hash(BodyIdentity identity, uint64_t hash) {
    return hash == identity.hash || (hash && hash == identity.former_hash);
}

// Refuses one that is cut short.
const Yml *skill_file_read(Scope *scope, const SkillFile *kind, const char *folder, Place named_at);

bool skill_file_is_for(const Yml *root, BodyIdentity identity);
// Also refuses one for another body. It leaves the scope with advice on how to train the skill again, for
// which `body` is as the user would name it.
const Yml *skill_file_load(Scope *scope, const SkillFile *kind, BodyIdentity identity, const char *folder,
                           const char *body, Place named_at);
