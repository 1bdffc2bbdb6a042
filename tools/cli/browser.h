// Other programs that pictures need: headless Chromium, driven over its DevTools pipe, and ffmpeg.
#pragma once

#include "base/file.h"
#include "tools/output/json.h"

#include <sys/types.h>

// The first of the NULL-ended names that is on PATH. Fails with the package to install.
const char *find_program(Scope *scope, const char *const *names, const char *package);

typedef struct {
    pid_t id;
    FILE *to, *from;
} Child;

// The child reads `to` at descriptor `input`, and writes `from` at `output` unless that is -1.
// It is stopped with the scope.
Child *child_start(Scope *scope, const char *const *words, int input, int output);
// Closes its input and waits. Returns whether it succeeded.
bool child_finish(Child *child);

typedef struct {
    Child *child;
    const char *session;
    int last_id;
} Browser;

Browser *browser_open(Scope *scope, const char *page);
// The value of a JavaScript expression, once any promise is settled. It lasts as long as `scope`.
const cJSON *browser_evaluate(Scope *scope, Browser *browser, const char *expression);
