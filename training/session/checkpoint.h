// A training's state in its folder. The file is named after the training, so that none replaces another's.
#pragma once

#include "training/session/state.h"

// Such as DIR/checkpoint-1a2b3c4d.bin, for the stem "checkpoint".
const char *checkpoint_path(Scope *scope, const char *folder, const char *stem, const Recipe *recipe,
                            uint64_t body_hash);
void checkpoint_save(State *state, const char *folder);
// Takes up the checkpoint that rank 0 finds, if there is one, and says so in a note.
void checkpoint_resume(State *state, const Cluster *cluster, const char *folder);
// The same for DIR/checkpoint.bin of formats 1 and 2, once the regions have their inputs.
bool checkpoint_migrate(State *state, const Cluster *cluster, const char *folder);
// Whether the folder has one, of any format, for the body of this hash.
bool checkpoint_exists(Scope *scope, const char *folder, const Recipe *recipe, uint64_t body_hash);
