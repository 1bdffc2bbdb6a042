// Streams a run to its folder. The files take their places together at the end, so a run that is killed
// leaves an earlier one whole.
#pragma once

#include "tools/run/run.h"
#include "tools/run/tables.h"

#include <cjson/cJSON.h>

enum { SUMMARY_FORMAT = 1 };

typedef struct Recorder Recorder;

Recorder *recorder_open(Scope *scope, const Run *run, const char *folder);
void recorder_add_row(Recorder *recorder);
void recorder_commit(Recorder *recorder);

// These last as long as the scope.
cJSON *json_object(Scope *scope);
const char *json_text(Scope *scope, const cJSON *json, bool indented);
cJSON *json_vec3(Vec3 v);
// To six significant figures.
void json_add_figure(cJSON *object, const char *key, double value);
cJSON *run_summary(Scope *scope, const Run *run);
// What the simulation of this body simplifies, beyond what the docs say of all bodies.
cJSON *list_approximations(const Model *model);
