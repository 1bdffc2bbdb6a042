// JSON through cJSON. What these return lasts as long as the scope.
#pragma once

#include "base/vec.h"
#include "storage/results.h"

#include <cjson/cJSON.h>

cJSON *json_object(Scope *scope);
// NULL if the text is not JSON.
cJSON *json_parse(Scope *scope, const char *text);
const char *json_text(Scope *scope, const cJSON *json, bool indented);

// Adds summary.json to a run's folder.
void json_write_summary(Results *results, const cJSON *summary);

cJSON *json_vec3(Vec3 v);
// A new object at the end of an array.
cJSON *json_append(cJSON *array);
// To six significant figures.
void json_add_figure(cJSON *object, const char *key, double value);
double round_figures(double value, int figures);

enum { SUMMARY_FORMAT = 1 };
// It ends with the scope.
cJSON *json_hold(Scope *scope, cJSON *json);
