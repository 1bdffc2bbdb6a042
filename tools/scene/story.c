#include "tools/scene/story.h"

#include "base/text.h"

#include <string.h>

cJSON *story_create(Scope *scope) {
    cJSON *story = json_object(scope);
    cJSON_AddStringToObject(story, "sentence", "");
    cJSON_AddArrayToObject(story, "caveats");
    cJSON_AddArrayToObject(story, "spans");
    return story;
}

void story_set_sentence(cJSON *story, const char *sentence) {
    cJSON_ReplaceItemInObject(story, "sentence", cJSON_CreateString(sentence));
}

void story_add_caveat(cJSON *story, const char *caveat) {
    cJSON_AddItemToArray(cJSON_GetObjectItem(story, "caveats"), cJSON_CreateString(caveat));
}

void story_add_span(cJSON *story, StorySpan span) {
    cJSON *json = json_append(cJSON_GetObjectItem(story, "spans"));
    cJSON_AddStringToObject(json, "lane", span.lane);
    cJSON_AddNumberToObject(json, "from", round(1e3 * span.from) / 1e3);
    cJSON_AddNumberToObject(json, "to", round(1e3 * span.to) / 1e3);
    cJSON_AddStringToObject(json, "text", span.text);
    if (span.verdict)
        cJSON_AddStringToObject(json, "verdict", span.verdict);
    if (span.failed)
        cJSON_AddTrueToObject(json, "failed");
    if (span.about)
        cJSON_AddStringToObject(json, "about", span.about);
}

const char *spoken(Scope *scope, const char *name) {
    bool right = text_ends(name, "_r"), left = text_ends(name, "_l");
    char *text = scope_format(scope, "%s%.*s",
                              right  ? "right "
                              : left ? "left "
                                     : "",
                              (int)strlen(name) - 2 * (right || left), name);
    for (char *gap = text; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return text;
}
