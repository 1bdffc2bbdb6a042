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

// Refuses one that is cut short.
const Yml *skill_file_read(Scope *scope, const SkillFile *kind, const char *folder, Place named_at);
// `model` is the body as its file has it.
bool skill_file_is_for(const Yml *root, const Model *model);
// Also refuses one for another body. It leaves the scope with advice on how to train the skill again, for
// which `body` is as the user would name it.
const Yml *skill_file_load(Scope *scope, const SkillFile *kind, const Model *model, const char *folder,
                           const char *body, Place named_at);
