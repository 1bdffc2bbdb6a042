// Streams a run to its folder. The files take their places together at the end, so a run that is killed
// leaves an earlier one whole.
#pragma once

#include "tools/humanoid/humanoid_files.h"
#include "tools/output/json.h"
#include "tools/output/tables.h"
#include "tools/run/run.h"
#include "tools/run/tissue_pass.h"

typedef struct Recorder Recorder;

// With `files.with_bvh`, one body's own bones get a BVH too.
Recorder *recorder_open(Scope *scope, const Run *run, const char *folder, HumanoidFiles files);
void recorder_add_row(Recorder *recorder);
void recorder_commit(Recorder *recorder);
// NULL if the scenario has no tissue.
const TissuePass *recorder_tissue(const Recorder *recorder);

// With several agents, it lacks the keys that group_finish adds.
cJSON *run_summary(Scope *scope, const Run *run);
// What the simulation of this body simplifies, beyond what the docs say of all bodies.
cJSON *list_approximations(const Model *model);
