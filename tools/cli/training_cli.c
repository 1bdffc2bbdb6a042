#include "tools/cli/training_cli.h"

#include "training/session/training.h"
#include "training/trials/verdict.h"

#include <sched.h>
#include <unistd.h>

int option_threads(const Arguments *arguments, int neighbours) {
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    int share = (int)sysconf(_SC_NPROCESSORS_ONLN) / (neighbours + 1);
    return (int)option_integer(arguments, "threads", 1, 1024, max_int(1, min_int(cores, share)));
}

Controller *find_controller(Scope *scope, const Model *model, const char *body, const char *folder) {
    folder = folder ? folder : controller_bundled(scope, model);
    return folder ? controller_load(scope, model, folder, body, NOWHERE) : NULL;
}

typedef struct {
    const Progress *progress;
    const char *stage;
    WorkKind kind;
    double done, work;
} Meter;

static void show(void *context, WorkKind kind, double amount, double seconds) {
    (void)seconds;
    Meter *meter = context;
    if (kind == meter->kind)
        meter->progress->report(meter->progress->context, meter->stage,
                                fmin(1, (meter->done += amount) / meter->work));
}

Executor executor_with_progress(const Arguments *arguments, const char *stage, WorkKind kind, double work) {
    prepare_numerics();
    Meter meter = {progress_create(arguments->scope, 1), stage, kind, 0, work};
    Executor executor = executor_create(arguments->scope, option_threads(arguments, 0));
    executor.rest = show;
    executor.context = COPY(arguments->scope, Meter, &meter, 1);
    return executor;
}

void print_evaluation(Scope *scope, FILE *out, const Model *model, const Evaluation *evaluation,
                      const Survey *survey) {
    const Body *body = model->body;
    fputs("Mean and worst errors 3 s after random commands:\n", out);
    for (int e = 0; e < body->effector_names.count; e++) {
        const Effector *effector = &body->effectors[e];
        const EffectorFigures *figures = &evaluation->effectors[e];
        double unit = error_unit(effector);
        bool compared = !isnan(figures->baseline->mean);
        fprintf(out, "  %s, in %s\n  %21s%s\n", effector->name, error_unit_name(effector), "nets",
                compared ? "         inverse dynamics" : "");
        for (Test test = 0; test < TESTS; test++)
            fprintf(out, compared ? "    %-11s %8.3f %8.3f   %8.3f %8.3f\n" : "    %-11s %8.3f %8.3f\n",
                    TEST_NAMES[test], figures->nets[test].mean / unit, figures->nets[test].worst / unit,
                    figures->baseline[test].mean / unit, figures->baseline[test].worst / unit);
    }
    for (int e = 0; e < body->effector_names.count; e++)
        fprintf(out, "%s%s\n",
                is_poor(&body->effectors[e], &evaluation->effectors[e].nets[TEST_CORRECTED]) ? "warning: "
                                                                                             : "",
                verdict_on(scope, model, evaluation, survey, e));
}

bool training_ends(const Training *training) {
    if (training->cluster.rank) {
        while (scope_take_note(training->scope)) { // rank 0 has said them
        }
        return false;
    }
    progress_end(training->progress);
    print_notes(training->scope);
    return true;
}

void print_skill_ending(const char *body, Ending ending, const char *deed, int round, int rounds) {
    if (ending == TRAINING_WAS_FINISHED)
        fputs("This training is finished already.\n", stderr);
    else if (ending == TRAINING_FINISHED)
        fprintf(stderr, "Trained '%s' to %s.\n", body, deed);
    else
        fprintf(stderr, "Stopped in round %d of %d. The same command goes on from here.\n", round + 1,
                rounds);
}

void training_check_ending(const Training *training, Ending ending, bool has_nets) {
    if (ending == TRAINING_INTERRUPTED)
        fail_run(training->scope, NOWHERE, "interrupted");
    if (!has_nets)
        fail_run(training->scope, NOWHERE,
                 "the time ran out before there were any nets; run the same command again");
}
