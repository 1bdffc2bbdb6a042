// A finished run, read back from its folder.
#pragma once

#include "body/muscle/statics.h"
#include "tools/scene/scene.h"
#include "tools/table/table.h"

typedef struct {
    const char *folder;
    cJSON *summary;
    const Model *model;
    const Table *motion, *activation;
    const Table *force; // NULL unless forces were recorded
    int *motion_columns, *activation_columns, *force_columns;
    Statics *statics;
    // At the row last read:
    double time, *q, *speed;
    float *activations, *forces;
} Replay;

// `body` stands in for the one that the summary names, unless it is NULL.
Replay *replay_open(Scope *scope, const char *folder, const char *body);
// Forces that were not recorded are those of fibres that have settled at the recorded activations.
void replay_read(Replay *replay, int row);
// The scene of the run's page; failing that, the bones and muscles alone.
Scene *replay_scene(Scope *scope, Replay *replay);

// Records in a summary what replay_open needs to find the body again.
void summary_name_body(Scope *scope, cJSON *summary, const Model *model);
