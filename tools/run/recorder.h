// Streams a run to its folder. The files take their places together at the end, so a run that is killed
// leaves an earlier one whole.
#pragma once

#include "tools/output/json.h"
#include "tools/output/tables.h"
#include "tools/run/run.h"
#include "tools/run/tissue_pass.h"

typedef struct Recorder Recorder;

Recorder *recorder_open(Scope *scope, const Run *run, const char *folder, bool with_bvh);
void recorder_add_row(Recorder *recorder);
void recorder_commit(Recorder *recorder);
// NULL if the scenario has no tissue.
const TissuePass *recorder_tissue(const Recorder *recorder);

// With several agents, it lacks the keys that group_finish adds.
cJSON *run_summary(Scope *scope, const Run *run);
// What the simulation of this body simplifies, beyond what the docs say of all bodies.
cJSON *list_approximations(const Model *model);
