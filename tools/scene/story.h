// What a page says in words: one sentence, any caveats, and a timeline. tools/viewer/story.js reads it.
#pragma once

#include "tools/output/json.h"

// Something that lasted a while, or happened at once.
typedef struct {
    const char *lane;    // of the timeline
    double from, to;     // s
    const char *text;    // as a caption, such as "Watching the cup"
    const char *verdict; // how it ended, or NULL
    bool failed;
    const char *about; // the name of the thing or the person that it concerns, or NULL
} StorySpan;

cJSON *story_create(Scope *scope);
void story_set_sentence(cJSON *story, const char *sentence);
void story_add_caveat(cJSON *story, const char *caveat);
void story_add_span(cJSON *story, StorySpan span);
// "knee_angle_r" as "right knee angle".
const char *spoken(Scope *scope, const char *name);
