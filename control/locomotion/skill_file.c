#include "control/locomotion/skill_file.h"

#include "base/text.h"
#include "body/import/load.h"
#include "control/voluntary/controller.h"

const Yml *skill_file_read(Scope *scope, const SkillFile *kind, const char *folder, Place named_at) {
    const Yml *root = yml_load(scope, path_join(scope, folder, kind->name), kind->format, named_at);
    yml_allow(root, kind->keys);
    if (!yml_flag_or(root, "end", false))
        fail(scope, root->place, "the file is cut short");
    return root;
}

bool skill_file_is_for(const Yml *root, BodyIdentity identity) {
    return identity_has_hash(identity,
                             digest_value(yml_text(yml_require(yml_require(root, "body"), "hash"))));
}

const Yml *skill_file_load(Scope *scope, const SkillFile *kind, BodyIdentity identity, const char *folder,
                           const char *body, Place named_at) {
    const char *advice = scope_format(scope, "To train it again: sinew train %s -o %s --skill %s",
                                      shell_word(scope, body), shell_word(scope, folder), kind->skill);
    scope_advise(scope, advice);
    const Yml *root = skill_file_read(scope, kind, folder, named_at), *own = yml_require(root, "body");
    if (!skill_file_is_for(root, identity)) {
        scope_advise(scope, scope_format(scope, "%s --replace", advice));
        fail(scope, own->place, "%s to another body, or to '%s' before it was changed", kind->belongs,
             yml_text_or(own, "name", "this one"));
    }
    return root;
}
