#include "base/clock.h"
#include "base/text.h"
#include "body/import/load.h"
#include "body/import/setup.h"
#include "body/import/soft_reader.h"
#include "tools/cli/training_cli.h"
#include "training/session/training.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SKILL_RISE = 1, SKILL_SWIM };

static atomic_bool interrupted;

static void interrupt(int number) {
    (void)number;
    interrupted = true;
}

// A second Ctrl-C ends the program at once.
static void catch_interruptions(void) {
    const struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // as it is under nohup
        sigaction(SIGHUP, &action, NULL);
}

// Such as 90, 15m, 1h30m or 7:45:00.
static double read_duration(Scope *scope, const char *text) {
    static const char *const UNITS[] = {"s",      "sec",     "second", "seconds", "m",    "min",
                                        "minute", "minutes", "h",      "hr",      "hour", "hours"};
    int colons = 0;
    for (const char *c = text; *c; c++)
        colons += *c == ':';
    double seconds = colons == 1 || colons > 2 ? NAN : 0;
    for (const char *at = text; *at;) {
        size_t digits = strspn(at, "0123456789.,"), letters = strcspn(at + digits, "0123456789");
        const char *unit = text_trim(scope_text(scope, at + digits, letters)),
                   *number = scope_text(scope, at, digits);
        double value, size = !*unit && (at == text || at[-1] == ':') ? 1
                             : *unit == ':' && !unit[1]              ? pow(60, colons--)
                                                                     : NAN;
        for (int i = 0; i < COUNT(UNITS); i++)
            size = text_same(unit, UNITS[i]) ? pow(60, floor(i / 4.0)) : size;
        seconds += text_number(number, &value) && !text_may_group_thousands(number) ? value * size : NAN;
        at += digits + letters;
    }
    if (!(seconds > 0))
        fail(scope, NOWHERE, "--max-time should be a time such as 90s, 15m, 1h30m or 7:45:00, not '%s'",
             text);
    return seconds;
}

static void print_ending(const Training *training, Trained trained) {
    const State *state = trained.state;
    if (trained.ending == TRAINING_WAS_FINISHED)
        fputs("This training is finished already.\n", stderr);
    else if (trained.ending == TRAINING_FINISHED)
        fprintf(stderr, "Trained '%s' in %.0f s.\n", training->model->body->name, state->seconds);
    else
        fprintf(stderr,
                "Stopped in round %d of %d, after %.0f s in all. The same command goes on from here.\n",
                state->round + 1, state->rounds, state->seconds);
    if (state && state_has_settled(state))
        report_early_stop(stderr, state->round, state->rounds, PATIENCE);
    if (state && state->best_round >= 0 && trained.stored)
        print_evaluation(training->scope, stderr, training->model, state->evaluation, trained.survey);
    else if (state && trained.stored)
        fputs("warning: the first round is not over, so the nets are rough and the gains untuned\n", stderr);
    if (trained.stored)
        fprintf(stderr, "To use the nets, put 'nets: %s' in a scenario, with the path as seen from there.\n",
                training->folder);
    else if (state && state->best_round >= 0)
        fputs("The controller that was in the folder is still the better one, and stays.\n", stderr);
}

// The folder of the nets that --from names, or NULL.
static const char *find_start(const Arguments *arguments) {
    const char *name = option_text(arguments, "from");
    if (!name)
        return NULL;
    const char *bundled = folder_exists(name) ? NULL : bundled_path(arguments->scope, "nets", name, "");
    char from[PATH_MAX], to[PATH_MAX];
    if (realpath(bundled ? bundled : name, from) && realpath(option_text(arguments, "output"), to) &&
        !strcmp(from, to))
        fail(arguments->scope, IN_FILE(name),
             "the new nets would replace those that they start from; choose another -o");
    return bundled ? bundled : name;
}

static void train_body(Scope *scope, const Arguments *arguments) {
    const char *limit = option_text(arguments, "max-time"), *config = option_text(arguments, "config");
    Training training = {.scope = scope,
                         .deadline = limit ? wall_clock() + read_duration(scope, limit) : 0,
                         .recipe = recipe_for(option_choice(arguments, "effort", EFFORT_NAMES, EFFORT_QUICK),
                                              (uint64_t)option_integer(arguments, "seed", 0, 1LL << 53, 1)),
                         .folder = option_text(arguments, "output"),
                         .replace = option_text(arguments, "replace"),
                         .interrupted = &interrupted};
    int skill = option_choice(arguments, "skill", WORDS("walk", "rise", "swim"),
                              is_soft_body(scope, arguments->operands[0], NOWHERE) ? SKILL_SWIM : -1);
    for (const char *const *name = WORDS("from", "effector", "hold"); skill >= 0 && *name; name++)
        if (option_text(arguments, *name))
            fail(scope, NOWHERE, "--%s cannot go with --skill; remove it", *name);
    training.cluster = cluster_join(scope);
    training.threads = option_threads(arguments, training.cluster.neighbours);
    if (!training.cluster.rank)
        training.progress = progress_create(scope, 0);
    if (skill == SKILL_SWIM) {
        catch_interruptions();
        train_swim(&training, arguments->operands[0], config);
        return;
    }
    const char *start = find_start(arguments);
    training.model = model_with_options(arguments, model_load(scope, arguments->operands[0], NOWHERE));
    const Setup *setup = start && !training.model->body->setup ? nets_setup(scope, start) : NULL;
    if (setup)
        training.model = model_set_up(scope, training.model, setup);
    if (config && skill < 0)
        recipe_read(scope, &training.recipe, training.model, config);
    if (start)
        recipe_start_from(scope, &training.recipe, training.model, start);
    training.model = training_edition(&training);
    catch_interruptions();
    if (skill >= 0) {
        (skill == SKILL_RISE ? train_rise : train_walk)(&training, config);
        return;
    }
    Trained trained = train(&training);
    if (!training_ends(&training))
        return;
    print_ending(&training, trained);
    training_check_ending(&training, trained.ending, trained.stored || trained.state->best_round >= 0);
}

const Command TRAIN_COMMAND = {
    .name = "train",
    .summary = "Train a body's nets and find its reflex gains",
    .operands = {"BODY"},
    .options = {{"output", "DIR", "where the nets, manifest.yaml and report.html go"},
                {"effort", "E",
                 "quick (the default; about a minute for one limb), standard (15 times that) or overnight"},
                {"effector", "NAME=BONE",
                 "control this bone's origin, or with BONE@X,Y,Z a point on it; may be repeated"},
                {"hold", "BONE", "lock the joints between this bone and the ground; may be repeated"},
                {"from", "NETS",
                 "go on from another subject's nets, in a quarter of the time: a folder or a bundled name"},
                {"skill", "S",
                 "in place of looking and reaching, add to DIR: walk (with standing), rise (with falling and "
                 "sitting), or swim (for a soft body)"},
                {"seed", "N", "picks the samples and the first weights (default 1)"},
                THREADS_OPTION,
                {"max-time", "T", "stop in good order after this long, such as 90s, 15m or 8h"},
                {"config", "FILE", "a YAML file that overrides the training's own choices"},
                {"replace", NULL, "overwrite nets for another body in DIR"}},
    .details = BODY_HELP
    " It needs an effector, or feet to walk.\nThe best controller so far is always in DIR. After any "
    "stop, the same command resumes.\n"
    "Under mpirun, the ranks share the work.",
    .example = "sinew train my-leg.osim --effector foot=toes_r --hold pelvis -o my-nets",
    .run = train_body,
};
