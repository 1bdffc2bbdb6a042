#include "base/clock.h"
#include "tools/cli/cli.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
static const double TERMINAL_PERIOD = 0.1, LOG_PERIOD = 10;
// A log of long work gets a line for each such share of its time, at the most.
static const double LOG_SHARE = 0.005;

typedef struct {
    Progress progress;
    Scope *scope;
    bool terminal, json, mid_line;
    char stage[64];
    double start, quiet_until, stage_start, done_at_start, last_shown;
} Display;

void progress_end(const Progress *progress) {
    Display *display = progress->context;
    fputs(display->mid_line ? "\r\033[K" : "", stderr);
    display->mid_line = false;
}

static void enter(Display *display, const char *stage, double done) {
    if (strcmp(display->stage, stage) == 0)
        return;
    snprintf(display->stage, sizeof display->stage, "%s", stage);
    display->stage_start = wall_clock();
    display->done_at_start = done;
    display->last_shown = display->terminal || display->json ? 0 : display->stage_start - LOG_PERIOD + 1;
    progress_end(&display->progress);
    print_notes(display->scope);
}

// `seconds` are those left, or those taken once all is done; negative if unknown.
static void show(Display *display, double done, double seconds) {
    double now = wall_clock(), period = display->terminal || display->json
                                            ? TERMINAL_PERIOD
                                            : fmax(LOG_PERIOD, LOG_SHARE * (now - display->start));
    if (now < display->quiet_until || (done < 1 && now - display->last_shown <= period))
        return;
    display->last_shown = now;
    if (display->json) {
        print_json_message("stage", display->stage, done);
        return;
    }
    char bar[BAR_WIDTH + 1] = {0}, timing[32] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < done * BAR_WIDTH ? '#' : '.';
    if (seconds >= 7200)
        snprintf(timing, sizeof timing, ", %.1f h", seconds / 3600);
    else if (seconds >= 0)
        snprintf(timing, sizeof timing, ", %.0f %s", seconds < 120 ? seconds : seconds / 60,
                 seconds < 120 ? "s" : "min");
    const char *left = done < 1 && seconds >= 0 ? " left" : "";
    display->mid_line = display->terminal && done < 1;
    if (display->terminal)
        fprintf(stderr, "\r\033[K[%s] %3.0f%%%s%s: %s%s", bar, floor(100 * done), timing, left,
                display->stage, display->mid_line ? "" : "\n");
    else
        fprintf(stderr, "%s: %.0f%%%s%s\n", display->stage, floor(100 * done), timing, left);
}

static void report(void *context, const char *stage, double done) {
    Display *display = context;
    enter(display, stage, done);
    double spent = wall_clock() - display->stage_start, advance = done - display->done_at_start;
    show(display, done, done >= 1 ? spent : advance > 0 ? spent * (1 - done) / advance : -1);
}

static void forecast(void *context, const char *stage, double done, double left) {
    enter(context, stage, done);
    show(context, done, left);
}

Progress *progress_create(Scope *scope, double quiet_for) {
    Display *display = NEW(scope, Display, 1);
    *display = (Display){.progress = {report, forecast, display},
                         .scope = scope,
                         .terminal = isatty(STDERR_FILENO),
                         .json = messages_are_json(),
                         .start = wall_clock(),
                         .quiet_until = wall_clock() + (messages_are_json() ? 0 : quiet_for)};
    return &display->progress;
}
