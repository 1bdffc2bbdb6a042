#include "tools/output/json.h"

#include "base/text.h"

#include <stdio.h>

static void release_json(void *json) {
    cJSON_Delete(json);
}

cJSON *json_hold(Scope *scope, cJSON *json) {
    scope_defer(scope, release_json, json);
    return json;
}

cJSON *json_object(Scope *scope) {
    return json_hold(scope, cJSON_CreateObject());
}

const char *json_text(Scope *scope, const cJSON *json, bool indented) {
    char *text = indented ? cJSON_Print(json) : cJSON_PrintUnformatted(json);
    if (!text)
        fail_run(scope, NOWHERE, "out of memory");
    scope_defer(scope, cJSON_free, text);
    return text;
}

void json_write_summary(Results *results, const cJSON *summary) {
    fprintf(results_add(results, "summary.json")->stream, "%s\n", json_text(results->scope, summary, true));
}

double round_figures(double value, int figures) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", figures, value + 0.0);
    text_number(text, &value);
    return value;
}

void json_add_figure(cJSON *object, const char *key, double value) {
    cJSON_AddNumberToObject(object, key, round_figures(value, 6));
}

cJSON *json_vec3(Vec3 v) {
    return cJSON_CreateDoubleArray(
        (double[]){round_figures(v.x, 9), round_figures(v.y, 9), round_figures(v.z, 9)}, 3);
}

cJSON *json_parse(Scope *scope, const char *text) {
    return json_hold(scope, cJSON_Parse(text));
}

cJSON *json_append(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
