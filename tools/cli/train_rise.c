// `sinew train --skill rise`.
#include "tools/cli/training_cli.h"
#include "tools/run/regimen.h"
#include "training/rising/rise_training.h"

static void print_accuracies(const Learned *learned) {
    fputs("The preconditions, on held-out states:\n", stderr);
    for (Skill skill = 0; skill < SKILLS; skill++) {
        Accuracy accuracy = learned->classifiers[skill].accuracy;
        if (accuracy.count)
            fprintf(stderr, "  %-14s %3.0f%% right, of %d\n", SKILL_KINDS[skill].name,
                    100.0 * accuracy.right / accuracy.count, accuracy.count);
    }
}

static void print_ending(const Training *training, const RiseRecipe *recipe, RiseTrained trained) {
    const RiseProgress *progress = trained.progress;
    print_skill_ending(training->model->body->name, trained.ending, "fall and rise",
                       progress ? progress->round : 0, max_int(recipe->rounds, 1));
    if (progress && trained.stored) {
        print_accuracies(&progress->best);
        fprintf(stderr, "%s\n", rise_exam_text(training->scope, &progress->best.exam));
    }
    if (trained.stored)
        fprintf(stderr,
                "To use the skills, put 'nets: %s' and 'ground: true' in a scenario, with the path as seen "
                "from there.%s\n",
                training->folder, recipe->conditions ? " Give it the same 'conditions'." : "");
    else if (progress->round)
        fputs("The skills that were in the folder are still the better ones, and stay.\n", stderr);
}

void train_rise(const Training *training, const char *config) {
    Scope *scope = training->scope;
    RiseRecipe recipe = rise_recipe_for(training->recipe.effort);
    Regimen regimen = {.scope = scope, .model = training->model};
    regimen_read_conditions(&regimen, config ? rise_recipe_read(scope, &recipe, config) : NULL, 0);
    recipe.conditions = regimen.has_conditions ? regimen_outcome(scope, &regimen) : NULL;
    RiseTrained trained = train_rising(training, &recipe);
    if (!training_ends(training))
        return;
    print_ending(training, &recipe, trained);
    training_check_ending(training, trained.ending, trained.stored || trained.progress->round);
    if (trained.ending != TRAINING_FINISHED)
        return;
    const char *weakness = rise_exam_weakness(scope, &trained.progress->best.exam);
    if (!rise_exam_passed(&trained.progress->best.exam))
        fail_run(scope, NOWHERE, "the body cannot rise. %s Strengthen it, or try '--effort standard'",
                 weakness ? weakness : "No stage of the rise fails outright; see rise.html.");
    if (weakness)
        fprintf(stderr, "warning: %s\n", weakness);
}
