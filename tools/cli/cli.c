#include "tools/cli/cli.h"

#include "base/file.h"
#include "base/text.h"
#include "storage/litter.h"

#include <math.h>
#include <signal.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &RUN_COMMAND,   &PLAY_COMMAND,    &TRAIN_COMMAND,    &EVALUATE_COMMAND, &SAMPLES_COMMAND,
    &CROWD_COMMAND, &ANATOMY_COMMAND, &ASSEMBLE_COMMAND, &SCALE_COMMAND,    &REGISTER_COMMAND,
    &SKIN_COMMAND,  &SURFACE_COMMAND, &IK_COMMAND,       &ANALYZE_COMMAND,  &RENDER_COMMAND,
    &SHOW_COMMAND,  &INFO_COMMAND,    &EXPORT_COMMAND,   &BENCH_COMMAND};

static int find_option(const Command *command, const char *name) {
    for (int i = 0; command->options[i].name; i++)
        if (strcmp(command->options[i].name, name) == 0)
            return i;
    return -1;
}

const char *const *option_texts(const Arguments *arguments, const char *name, int *count) {
    int index = find_option(arguments->command, name);
    *count = arguments->values[index].count;
    return arguments->values[index].texts;
}

const char *option_text(const Arguments *arguments, const char *name) {
    int count;
    const char *const *texts = option_texts(arguments, name, &count);
    return count ? texts[count - 1] : NULL;
}

double option_number(const Arguments *arguments, const char *name, double low, double high,
                     double otherwise) {
    const char *text = option_text(arguments, name);
    double value = otherwise;
    if (text && (!text_number(text, &value) || text_may_group_thousands(text) || value < low || value > high))
        fail(arguments->scope, NOWHERE, "--%s should be a number from %g to %g, not '%s'", name, low, high,
             text);
    return value;
}

long long option_integer(const Arguments *arguments, const char *name, long long low, long long high,
                         long long otherwise) {
    double value = option_number(arguments, name, (double)low, (double)high, (double)otherwise);
    if (value != floor(value))
        fail(arguments->scope, NOWHERE, "--%s should be a whole number, not '%s'", name,
             option_text(arguments, name));
    return (long long)value;
}

int option_choice(const Arguments *arguments, const char *name, const char *const *choices, int otherwise) {
    const char *text = option_text(arguments, name);
    return text ? choose_word(arguments->scope, text, choices, name, NOWHERE) : otherwise;
}

static const char *usage(Scope *scope, const Command *command) {
    const char *text = scope_format(scope, "sinew %s", command->name);
    for (int i = 0; i < MOST_OPERANDS && command->operands[i]; i++)
        text = scope_format(scope, "%s %s", text, command->operands[i]);
    int output = command->output_optional ? -1 : find_option(command, "output");
    if (output >= 0)
        text = scope_format(scope, "%s -o %s", text, command->options[output].value);
    return command->options[output >= 0].name ? scope_format(scope, "%s [options]", text) : text;
}

static void print_command_help(Scope *scope, const Command *command) {
    printf("Usage: %s\n\n%s.\n%s\n\nOptions:\n", usage(scope, command), command->summary, command->details);
    for (const Option *option = command->options; option->name; option++) {
        const char *form = scope_format(scope, "%s--%s %s", strcmp(option->name, "output") == 0 ? "-o, " : "",
                                        option->name, option->value ? option->value : "");
        printf("  %-22s %s\n", form, option->help);
    }
    printf("\nExample:\n  %s\n", command->example);
}

static void print_help(FILE *out) {
    fputs("Usage: sinew COMMAND ...\n\nSinew moves a human body with its muscles.\n\nCommands:\n", out);
    for (int i = 0; i < COUNT(COMMANDS); i++)
        fprintf(out, "  %-9s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nStart with:  sinew run head-gaze -o runs/head-gaze\n"
          "'sinew COMMAND --help' says more, and 'sinew --version' gives the version.\n"
          "Exit status: 0 done, 1 the run failed, 2 bad input or usage.\n",
          out);
}

// Returns how many more words the option took.
static int read_option(Arguments *arguments, const char *word, const char *next) {
    Scope *scope = arguments->scope;
    const Command *command = arguments->command;
    const char *equals = strchr(word, '='), *names[MOST_OPTIONS + 1] = {0};
    const char *name = equals ? scope_text(scope, word, (size_t)(equals - word)) : word;
    for (int i = 0; command->options[i].name; i++)
        names[i] = scope_format(scope, "--%s", command->options[i].name);
    int index = choose_word(scope, strcmp(name, "-o") == 0 ? "--output" : name, names, "option", NOWHERE);
    const char *value = !command->options[index].value ? "" : equals ? equals + 1 : next;
    if (command->options[index].value ? !value || !*value || text_starts(value, "--") : equals != NULL)
        fail(scope, NOWHERE, "%s takes %s value", names[index], command->options[index].value ? "a" : "no");
    *APPEND(scope, arguments->values[index].texts, arguments->values[index].count) = value;
    return value == next;
}

// Returns whether the word filled the operand.
static bool read_operand(Arguments *arguments, int index, const char *word) {
    const char *name = index < MOST_OPERANDS ? arguments->command->operands[index] : NULL;
    if (!name)
        fail(arguments->scope, NOWHERE, "'%s' is one argument too many", word);
    if (strstr(name, "...")) {
        *APPEND(arguments->scope, arguments->repeated, arguments->repeated_count) = word;
        return false;
    }
    arguments->operands[index] = word;
    return true;
}

static void run_command(Scope *scope, const Command *command, int count, char **words) {
    Arguments arguments = {.scope = scope, .command = command};
    int operands = 0;
    scope_advise(scope, scope_format(scope, "Usage: %s", usage(scope, command)));
    for (int i = 0; i < count; i++) {
        if (words[i][0] == '-' && words[i][1])
            i += read_option(&arguments, words[i], i + 1 < count ? words[i + 1] : NULL);
        else
            operands += read_operand(&arguments, operands, words[i]);
    }
    if (operands < MOST_OPERANDS && command->operands[operands] && command->operands[operands][0] != '[' &&
        !arguments.repeated_count)
        fail(scope, NOWHERE, "%s is missing", command->operands[operands]);
    if (!command->output_optional && find_option(command, "output") >= 0 &&
        !option_text(&arguments, "output"))
        fail(scope, NOWHERE, "-o is missing; say where the results should go");
    scope_advise(scope, NULL);
    command->run(scope, &arguments);
}

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static void dispatch(Scope *scope, int count, char **words) {
    bool help = asks_for_help(words[0]) || !strcmp(words[0], "help");
    if (!strcmp(words[0], "--version")) {
        puts("sinew " SINEW_VERSION);
        return;
    }
    if (help && count == 1) {
        print_help(stdout);
        return;
    }
    const char *names[COUNT(COMMANDS) + 1] = {0};
    for (int i = 0; i < COUNT(COMMANDS); i++)
        names[i] = COMMANDS[i]->name;
    const Command *command = COMMANDS[choose_word(scope, words[help], names, "command", NOWHERE)];
    for (int i = 1; i < count; i++)
        help |= asks_for_help(words[i]);
    if (help)
        print_command_help(scope, command);
    else
        run_command(scope, command, count - 1, words + 1);
}

int cli_main(int count, char **words) {
    if (count < 2) {
        print_help(stderr);
        return FAULT_INPUT;
    }
    Scope *scope = scope_create();
    if (!scope)
        return FAULT_RUN;
    // A limit on file size, or a closed pipe, then shows as a failed write. Progress that nobody reads is no
    // loss.
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    litter_catch_signals();
    if (!CATCH(scope)) {
        dispatch(scope, count - 1, words + 1);
        if (fflush(stdout) != 0 || ferror(stdout))
            fail_run(scope, NOWHERE, "cannot write to standard output");
    }
    print_notes(scope);
    Fault fault = scope_fault(scope);
    if (fault)
        report_message("error", scope_error(scope));
    scope_destroy(scope);
    return (int)fault;
}
