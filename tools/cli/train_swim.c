// `sinew train --skill swim`.
#include "body/import/soft_reader.h"
#include "tools/cli/training_cli.h"
#include "training/swimming/swim_training.h"

void train_swim(const Training *training, const char *name, const char *config) {
    Scope *scope = training->scope;
    const SoftBody *body = soft_body_load(scope, name, NOWHERE);
    if (!body->muscle_count)
        fail(scope, IN_FILE(body->path), "the body has no muscles to swim with; add some");
    SwimTrained trained =
        train_swimming(training, body, swim_training_length(scope, training->recipe.effort, config));
    if (!training_ends(training))
        return;
    print_skill_ending(body->name, trained.ending, "swim", trained.round, SWIM_ROUNDS);
    bool stored = trained.exam || trained.ending == TRAINING_WAS_FINISHED;
    if (trained.exam)
        swim_exam_print(stderr, trained.exam);
    training_check_ending(training, trained.ending, stored);
    if (trained.exam && swim_exam_fault(trained.exam))
        fail_run(scope, NOWHERE, "%s. swim.html shows what it has learned", swim_exam_fault(trained.exam));
    fprintf(stderr, "To use it, put 'nets: %s' in a scenario, with the path as seen from there.\n",
            training->folder);
}
