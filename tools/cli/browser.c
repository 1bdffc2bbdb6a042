#include "tools/cli/browser.h"

#include "base/names.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

const char *find_program(Scope *scope, const char *const *names, const char *package) {
    for (const char *const *name = names; *name; name++) {
        char *folders = scope_format(scope, "%s", getenv("PATH") ? getenv("PATH") : "");
        for (const char *folder; (folder = strsep(&folders, ":"));) {
            const char *path = path_join(scope, folder, *name);
            if (*folder && file_exists(path) && access(path, X_OK) == 0)
                return path;
        }
    }
    fail_run(scope, NOWHERE, "%s is not on PATH; install it, on Debian with: sudo apt-get install %s",
             names[0], package);
}

bool child_finish(Child *child) {
    int status = 0;
    bool closed = !child->to || fclose(child->to) == 0;
    if (child->from)
        fclose(child->from);
    bool ended = child->id > 0 && waitpid(child->id, &status, 0) > 0;
    *child = (Child){0};
    return closed && ended && status == 0;
}

static void stop_child(void *resource) {
    Child *child = resource;
    if (child->id > 0)
        kill(child->id, SIGTERM);
    child_finish(child);
}

// The child's end is moved clear of the descriptors that it will be given.
static FILE *open_pipe(posix_spawn_file_actions_t *actions, int descriptor, bool child_reads,
                       int *childs_end) {
    int ends[2];
    if (descriptor < 0 || pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    *childs_end = fcntl(ends[!child_reads], F_DUPFD_CLOEXEC, 10);
    close(ends[!child_reads]);
    posix_spawn_file_actions_adddup2(actions, *childs_end, descriptor);
    return fdopen(ends[child_reads], child_reads ? "w" : "r");
}

Child *child_start(Scope *scope, const char *const *words, int input, int output) {
    Child *child = NEW(scope, Child, 1);
    scope_defer(scope, stop_child, child);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int ends[2] = {-1, -1};
    child->to = open_pipe(&actions, input, true, &ends[0]);
    child->from = open_pipe(&actions, output, false, &ends[1]);
    if (child->from) // Chromium is talkative
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int code = child->to && (child->from || output < 0)
                   ? posix_spawn(&child->id, words[0], &actions, NULL, (char *const *)words, environ)
                   : errno;
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < 2; i++)
        if (ends[i] >= 0)
            close(ends[i]);
    if (code)
        fail_run(scope, NOWHERE, "cannot start %s: %s", words[0], file_error(code));
    return child;
}

// Messages are JSON, each ended by a zero byte.
static const cJSON *receive(Scope *scope, Browser *browser) {
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, 0, browser->child->from);
    scope_defer(scope, free, text);
    if (length <= 0)
        fail_run(scope, NOWHERE,
                 "Chromium stopped; check that 'chromium --headless --dump-dom about:blank' works");
    return json_parse(scope, text);
}

// Sends a command with one text parameter beside those in `others`, and returns its result.
static const cJSON *call(Scope *scope, Browser *browser, const char *method, const char *key,
                         const char *value, const char *others) {
    cJSON *message = json_object(scope), *parameters = cJSON_Parse(others);
    cJSON_AddNumberToObject(message, "id", ++browser->last_id);
    cJSON_AddStringToObject(message, "method", method);
    if (key)
        cJSON_AddStringToObject(parameters, key, value);
    cJSON_AddItemToObject(message, "params", parameters);
    if (browser->session)
        cJSON_AddStringToObject(message, "sessionId", browser->session);
    fprintf(browser->child->to, "%s%c", json_text(scope, message, false), 0);
    fflush(browser->child->to);
    const cJSON *reply;
    do
        reply = receive(scope, browser);
    while (cJSON_GetNumberValue(cJSON_GetObjectItem(reply, "id")) != browser->last_id);
    const cJSON *result = cJSON_GetObjectItem(reply, "result");
    if (!result || cJSON_GetObjectItem(result, "exceptionDetails") ||
        cJSON_GetObjectItem(result, "errorText"))
        fail_run(scope, NOWHERE,
                 "Chromium could not draw the page; write it again with this Sinew. It said: %.400s",
                 json_text(scope, reply, false));
    return result;
}

const cJSON *browser_evaluate(Scope *scope, Browser *browser, const char *expression) {
    const cJSON *result = call(scope, browser, "Runtime.evaluate", "expression", expression,
                               "{\"awaitPromise\": true, \"returnByValue\": true}");
    return cJSON_GetObjectItem(cJSON_GetObjectItem(result, "result"), "value");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static void remove_profile(void *folder) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *page_address(Scope *scope, const char *page) {
    char path[PATH_MAX];
    if (!realpath(page, path))
        fail(scope, IN_FILE(page), "%s", file_error(errno));
    const char *address = "file://";
    for (const char *c = path; *c; c++)
        address = *c == '/' ? scope_format(scope, "%s/", address)
                            : scope_format(scope, "%s%%%02x", address, (unsigned char)*c);
    return scope_format(scope, "%s#still", address);
}

Browser *browser_open(Scope *scope, const char *page) {
    const char *program =
        find_program(scope, WORDS("chromium", "chromium-browser", "google-chrome"), "chromium");
    char *profile = scope_format(scope, "%s/sinew-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(profile))
        fail_run(scope, IN_FILE(profile), "cannot make this folder: %s", file_error(errno));
    scope_defer(scope, remove_profile, profile);
    Browser *browser = NEW(scope, Browser, 1);
    browser->child =
        child_start(scope,
                    WORDS(program, "--headless", "--remote-debugging-pipe", "--use-angle=swiftshader",
                          "--enable-unsafe-swiftshader", "--no-first-run", "--disable-quic", "--disable-sync",
                          "--disable-background-networking", "--disable-component-update",
                          scope_format(scope, "--user-data-dir=%s", profile),
                          geteuid() == 0 ? "--no-sandbox" : NULL), // it will not start as root otherwise
                    3, 4);
    const cJSON *target = call(scope, browser, "Target.createTarget", "url", "about:blank", "{}");
    const cJSON *session =
        call(scope, browser, "Target.attachToTarget", "targetId",
             cJSON_GetStringValue(cJSON_GetObjectItem(target, "targetId")), "{\"flatten\": true}");
    browser->session = cJSON_GetStringValue(cJSON_GetObjectItem(session, "sessionId"));
    call(scope, browser, "Page.navigate", "url", page_address(scope, page), "{}");
    browser_evaluate(scope, browser,
                     "new Promise(done => document.readyState === 'complete' ? done() : "
                     "addEventListener('load', () => done()))");
    return browser;
}
