#include "base/text.h"
#include "body/import/load.h"
#include "tools/cli/cli.h"
#include "tools/play/server.h"

#include <signal.h>
#include <string.h>

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = true;
}

// NULL if the operand is a body. A bundled name is never both.
static const Yml *find_scenario(Scope *scope, const char *name) {
    const char *bundled = bundled_path(scope, "scenarios", name, ".yaml");
    if (!bundled && !text_ends(name, ".yaml") && !text_ends(name, ".yml"))
        return NULL;
    const Yml *root = yml_load(scope, bundled ? bundled : name, SCENARIO_FORMAT, NOWHERE);
    return yml_find(root, "body") || yml_find(root, "agents") || yml_find(root, "duration") ? root : NULL;
}

// A body stands on a ground if it has a gait.
static const Yml *scenario_for(Scope *scope, const char *body, const char *nets) {
    const Model *model = model_load(scope, body, NOWHERE);
    bool stands =
        gait_controller_bundled(scope, model) || (nets && file_exists(path_join(scope, nets, GAIT_FILE)));
    char *text = scope_format(scope, "format: %d\nbody: %s\nduration: 1\n%s%s", SCENARIO_FORMAT,
                              yml_quote(scope, body),
                              nets ? scope_format(scope, "nets: %s\n", yml_quote(scope, nets)) : "",
                              stands ? "ground: true\n" : "");
    return yml_parse(scope, path_stem(scope, body), (Bytes){text, strlen(text)});
}

static void play(Scope *scope, const Arguments *arguments) {
    const char *name = arguments->operands[0], *nets = option_text(arguments, "nets"), *refusal = NULL;
    int port = (int)option_integer(arguments, "port", 1, 65535, 0);
    const Yml *root = find_scenario(scope, name);
    if (root && nets)
        fail(scope, NOWHERE, "--nets is for a body; a scenario names its own 'nets'");
    if (yml_find(root, "agents"))
        fail(scope, yml_find(root, "agents")->place,
             "only a scenario with one body can be played live; use 'sinew run'");
    if (yml_find(root, "tissue"))
        note(scope, yml_find(root, "tissue")->place, "the tissue is too slow to play live, and is left out");
    // Its own file is started first, so that errors and notes give its lines.
    root = root ? root : scenario_for(scope, name, nets);
    Scope *trial = scope_child(scope);
    run_start(trial, scenario_read(scope, root->place.file, root));
    scope_destroy(trial);
    print_notes(scope);
    Session *session = session_start(scope, root->place.file, root, NAN, &refusal);
    if (!session)
        fail(scope, NOWHERE, "%s", refusal);
    Server *server = server_create(scope, session, port);
    const struct sigaction action = {.sa_handler = interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    fputs("Open this address in a browser on this machine. Ctrl-C ends the simulation.\n", stderr);
    puts(server_address(server));
    fflush(stdout);
    while (!interrupted)
        server_turn(server);
}

const Command PLAY_COMMAND = {
    .name = "play",
    .summary = "Simulate a body or a scenario live, and steer it from a browser",
    .operands = {"BODY|SCENARIO"},
    .options = {{"nets", "DIR", "a body's nets, from sinew train"},
                {"port", "N", "to serve on (default: any that is free)"}},
    .details = BODY_HELP "\nSCENARIO is a .yaml file or a bundled name such as head-gaze.\n"
                         "It prints an address, which only this machine can open.",
    .example = "sinew play walker",
    .run = play,
};
