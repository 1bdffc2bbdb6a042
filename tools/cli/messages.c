#include "tools/cli/cli.h"
#include "tools/output/json.h"

#include <stdlib.h>
#include <string.h>

bool messages_are_json(void) {
    const char *form = getenv("SINEW_MESSAGES");
    return form && strcmp(form, "json") == 0;
}

// It takes no scope, since the message may be that a scope ran out of memory.
void print_json_message(const char *kind, const char *text, double done) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, kind, text);
    if (done >= 0)
        cJSON_AddNumberToObject(json, "done", done);
    char *line = cJSON_PrintUnformatted(json);
    fprintf(stderr, "%s\n", line ? line : text);
    cJSON_free(line);
    cJSON_Delete(json);
}

void report_message(const char *kind, const char *text) {
    if (messages_are_json())
        print_json_message(kind, text, -1);
    else
        fprintf(stderr, "sinew: %s\n", text);
}

void print_notes(Scope *scope) {
    for (const char *text; (text = scope_take_note(scope));)
        report_message("note", text);
}
