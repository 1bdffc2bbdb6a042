#include "tools/cli/cli.h"
#include "tools/run/run.h"

#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };
static const double TERMINAL_PERIOD = 0.1, LOG_PERIOD = 10;

typedef struct {
    Progress progress;
    Scope *scope;
    bool terminal;
    const char *stage;
    double quiet_until, stage_start, done_at_start, last_shown;
} Display;

static void report(void *context, const char *stage, double done) {
    Display *display = context;
    double now = wall_clock();
    if (!display->stage || strcmp(display->stage, stage) != 0) {
        display->stage = stage;
        display->stage_start = now;
        display->done_at_start = done;
        display->last_shown = display->terminal ? 0 : now - LOG_PERIOD + 1;
        print_notes(display->scope);
    }
    bool finished = done >= 1,
         due = now - display->last_shown > (display->terminal ? TERMINAL_PERIOD : LOG_PERIOD);
    if (now < display->quiet_until || (!finished && !due))
        return;
    display->last_shown = now;
    double spent = now - display->stage_start, advance = done - display->done_at_start;
    char bar[BAR_WIDTH + 1] = {0}, timing[32] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < done * BAR_WIDTH ? '#' : '.';
    double seconds = finished ? spent : advance > 0 ? spent * (1 - done) / advance : -1;
    if (seconds >= 0)
        snprintf(timing, sizeof timing, "%.0f %s%s", seconds < 120 ? seconds : seconds / 60,
                 seconds < 120 ? "s" : "min", finished ? "" : " left");
    fprintf(stderr, "%s%-24s [%s] %3.0f%%  %s%s", display->terminal ? "\r\033[K" : "", stage, bar, 100 * done,
            timing, finished || !display->terminal ? "\n" : "");
}

Progress *progress_create(Scope *scope, double quiet_for) {
    Display *display = NEW(scope, Display, 1);
    *display = (Display){.progress = {report, display},
                         .scope = scope,
                         .terminal = isatty(STDERR_FILENO),
                         .quiet_until = wall_clock() + quiet_for};
    return &display->progress;
}
