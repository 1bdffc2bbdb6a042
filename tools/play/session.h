// A scenario that runs in real time, and takes events as it goes.
#pragma once

#include "base/file.h"
#include "tools/play/played.h"
#include "tools/run/run_scene.h"

typedef struct {
    Scope *holder; // which ends the session
    Scope *scope;  // with errors of its own
    const char *path;
    Played played;
    Scenario *scenario;
    Run *run;
    Scene *scene;
    int refusals;
    bool paused;
    const char *ending; // why it has stopped, or NULL
    double started;     // s by the wall clock, at which its own was 0, but for pauses and lags
} Session;

// `path` is what the scenario's own paths are relative to, and `delay` is as in Played. NULL if that fails,
// with the reason in `refusal`, which lasts as long as `scope`.
Session *session_start(Scope *scope, const char *path, const Yml *root, double delay, const char **refusal);
// Takes the rows that are due, for some hundredths of a second at most. Returns the seconds until the next
// is.
double session_keep_time(Session *session);
// Performs one event of a scenario, given without its time. If that is refused, it fails in `scope` or
// returns why.
const char *session_act(Session *session, Scope *scope, Bytes action);
// These write with errors in `scope`.
void session_write_page(const Session *session, Scope *scope, FILE *out);
void session_write_frame(const Session *session, Scope *scope, FILE *out);
const char *session_scenario(const Session *session, Scope *scope);
