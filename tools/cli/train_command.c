#include "body/import/load.h"
#include "tools/cli/cli.h"
#include "tools/output/tables.h"
#include "tools/run/run.h"
#include "training/training.h"

#include <sched.h>

static const double POOR_TURN = 5 * DEGREE, POOR_REACH = 0.05;

static int count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void print_results(const Training *training, double seconds) {
    const Body *body = training->model->body;
    fprintf(stderr,
            "Trained '%s' in %.0f s on %d samples. Errors 3 s after random commands, mean and worst:\n",
            body->name, seconds, training->sample_count);
    for (int e = 0; e < body->effector_names.count; e++) {
        double unit = body->effectors[e].gazes ? DEGREE : 1e-3;
        const LoopErrors *raw = &training->loop[0][e], *corrected = &training->loop[1][e];
        fprintf(stderr, "  %s: %.2f and %.2f %s; without the correction, %.2f and %.2f\n",
                body->effectors[e].name, corrected->mean / unit, corrected->worst / unit,
                body->effectors[e].gazes ? "degrees" : "mm", raw->mean / unit, raw->worst / unit);
        if (corrected->worst > (body->effectors[e].gazes ? POOR_TURN : POOR_REACH))
            fputs("  warning: some of those moves failed; narrow the joints' ranges to what the muscles can "
                  "hold\n",
                  stderr);
    }
    if (training->loop[1]->diverged)
        fprintf(stderr, "warning: %d of those moves diverged\n", training->loop[1]->diverged);
    fprintf(stderr, "To use them, put 'nets: %s' in a scenario, with the path as seen from there.\n",
            training->folder);
}

static void train_body(Scope *scope, const Arguments *arguments) {
    double start = wall_clock();
    Training training = {.scope = scope,
                         .effort = option_choice(arguments, "effort", EFFORT_NAMES, EFFORT_QUICK),
                         .seed = (uint64_t)option_integer(arguments, "seed", 0, 1LL << 53, 1),
                         .threads = (int)option_integer(arguments, "threads", 1, 1024, count_cores()),
                         .progress = progress_create(scope, 0),
                         .folder = option_text(arguments, "output"),
                         .replace = option_text(arguments, "replace")};
    training.budget = budget_for(training.effort);
    training.model = model_load(scope, arguments->operands[0], NOWHERE);
    if (folder_exists(training.folder))
        prepare_folder(scope, training.folder);
    train(&training);
    print_results(&training, wall_clock() - start);
}

const Command TRAIN_COMMAND = {
    .name = "train",
    .summary = "Train a body's nets and find its reflex gains",
    .operands = {"BODY"},
    .options = {{"output", "DIR", "where the nets and manifest.yaml go"},
                {"effort", "E", "quick (the default; about a minute for a neck), standard or overnight"},
                {"seed", "N", "picks the samples and the first weights (default 1)"},
                {"threads", "N", "how many to use (default: all cores); the nets do not depend on it"},
                {"replace", NULL, "overwrite nets for another body in DIR"}},
    .details =
        BODY_HELP " It needs an effector.\nAn interrupted training resumes from its checkpoint in DIR.",
    .example = "sinew train my-neck.yaml -o my-nets --effort quick",
    .run = train_body,
};
