// The folder of a controller: its nets and manifest.yaml.
#pragma once

#include "control/locomotion/skill_file.h"
#include "storage/output.h"
#include "training/session/state.h"

// What the folder held when a training began.
typedef struct {
    bool finished, unfinished; // this very training's whole result, or an earlier one of its own
    double score; // of another training's controller for this body; infinite if there is none to compare
} Incumbent;

// From a stored file's `training`, which may be NULL, and the digest of the training that begins.
Incumbent incumbent_of(const Yml *training, uint64_t digest);
// Makes the folder and keeps other trainings out of it until the scope ends. Fails if one of the files, whose
// list ends in NULL, is there and is not Sinew's.
void folder_lock(Scope *scope, const char *folder, const char *const *files);
// Fails if the folder holds nets or skills for another body.
void folder_require_body(Scope *scope, const char *folder, BodyIdentity identity);
// Locks the folder. Unless `replace`, it fails if the folder holds nets for another body.
Incumbent folder_claim(Scope *scope, const char *folder, const Model *model, const Recipe *recipe,
                       bool replace);

// A copy that is rounded as the folder would hold it, so that its figures are those that users will get.
Controller *controller_as_stored(Scope *scope, const Model *model, const Controller *controller);
// Writes a net into a file that is named after the stem and its checksum, adds that to `files`, and writes
// the keys that net_load reads.
void store_net(Scope *scope, const char *folder, const Net *net, const char *stem, FILE *out,
               const char *indent, Names *files);
// Opens a skill's file, and writes its first keys and then `lines`.
Output *store_skill_begin(Scope *scope, const SkillFile *kind, const char *folder, BodyIdentity identity,
                          const char *lines);
// Ends it, and then removes the skill's nets that are not among the files. The nets come first and the file
// that names them last, so the folder always holds a whole skill.
void store_skill_end(Scope *scope, const SkillFile *kind, const char *folder, Output *output,
                     const Names *files);
// Writes the state's best controller. One with no round has not been tuned or tested.
void store_controller(const State *state, const char *folder);
