// `sinew train --skill walk`.
#include "tools/cli/training_cli.h"

static void print_ending(const Training *training, GaitTrained trained) {
    const GaitProgress *progress = trained.progress;
    print_skill_ending(training->model->body->name, trained.ending, "walk", progress ? progress->round : 0,
                       progress ? progress->rounds : 0);
    if (progress && progress->idle_rounds)
        report_early_stop(stderr, progress->round, progress->rounds, progress->idle_rounds);
    for (int w = 0; progress && trained.stored && w < EXAM_WALKS; w++)
        fprintf(stderr, "  %s\n", exam_walk_text(training->scope, &progress->exam, w));
    if (progress && trained.stored)
        fprintf(stderr, "%s\n", exam_shoves_text(training->scope, &progress->exam, progress->best.biped));
    if (progress && trained.stored && progress->on_stand_in)
        fputs("Those figures are of the legs, with the upper body as one mass.\n", stderr);
    if (trained.stored)
        fprintf(stderr,
                "To use the gait, put 'nets: %s' and 'ground: true' in a scenario, with the path as seen "
                "from there.\n",
                training->folder);
    else if (progress->best_round >= 0)
        fputs("The gait that was in the folder is still the better one, and stays.\n", stderr);
}

void train_walk(const Training *training, const char *config) {
    Scope *scope = training->scope;
    GaitRecipe recipe = gait_recipe_for(training->recipe.effort, training->model);
    if (config)
        gait_recipe_read(scope, &recipe, config);
    GaitTrained trained = train_gait(training, &recipe);
    if (!training_ends(training))
        return;
    print_ending(training, trained);
    training_check_ending(training, trained.ending, trained.stored || trained.progress->best_round >= 0);
    if (trained.ending == TRAINING_FINISHED && !exam_passed(&trained.progress->exam))
        fail_run(scope, NOWHERE,
                 "the body %s; see walk.html. Try '--effort standard', or check its strength and its soles",
                 trained.progress->exam.stands ? "does not walk at any speed that was asked"
                                               : "does not stand still");
}
