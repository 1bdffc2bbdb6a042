// The command line: each command declares its arguments, and its help is made from them.
#pragma once

#include "base/names.h"
#include "base/progress.h"

enum { MOST_OPTIONS = 16, MOST_OPERANDS = 3 };

typedef struct {
    const char *name;  // without the dashes
    const char *value; // what its value is called; NULL for a switch
    const char *help;
} Option;

typedef struct Command Command;

typedef struct {
    Scope *scope;
    const Command *command;
    const char *operands[MOST_OPERANDS];
    const char **repeated; // the words of a last operand whose name has "..."
    int repeated_count;
    struct {
        const char **texts;
        int count;
    } values[MOST_OPTIONS];
} Arguments;

struct Command {
    const char *name, *summary;
    const char *operands[MOST_OPERANDS]; // one in square brackets may be left out
    Option options[MOST_OPTIONS];        // "output" is also -o
    bool output_optional;
    const char *details, *example;
    void (*run)(Scope *scope, const Arguments *arguments);
};

extern const Command RUN_COMMAND, TRAIN_COMMAND, INFO_COMMAND, BENCH_COMMAND, SHOW_COMMAND, RENDER_COMMAND,
    ANALYZE_COMMAND, EXPORT_COMMAND, SKIN_COMMAND, SURFACE_COMMAND, EVALUATE_COMMAND, SAMPLES_COMMAND,
    CROWD_COMMAND, ANATOMY_COMMAND, ASSEMBLE_COMMAND, SCALE_COMMAND, PLAY_COMMAND, IK_COMMAND,
    REGISTER_COMMAND;

// Runs the program, and returns its exit status.
int cli_main(int count, char **words);

// The last value of the option, or NULL if it was not given.
const char *option_text(const Arguments *arguments, const char *name);
// All its values.
const char *const *option_texts(const Arguments *arguments, const char *name, int *count);
double option_number(const Arguments *arguments, const char *name, double low, double high, double otherwise);
long long option_integer(const Arguments *arguments, const char *name, long long low, long long high,
                         long long otherwise);
int option_choice(const Arguments *arguments, const char *name, const char *const *choices, int otherwise);

// With SINEW_MESSAGES=json, each note, error and step of progress is a line of JSON on standard error.
bool messages_are_json(void);
// `done` is left out if it is negative.
void print_json_message(const char *kind, const char *text, double done);
// `kind` is "note" or "error".
void report_message(const char *kind, const char *text);
// Prints the notes that have gathered.
void print_notes(Scope *scope);
// A bar with the time left on a terminal, and an occasional plain line elsewhere.
// Work that is over within `quiet_for` seconds shows nothing.
Progress *progress_create(Scope *scope, double quiet_for);
// Clears a bar that has not reached its end.
void progress_end(const Progress *progress);

#define BODY_HELP "BODY is a bundled name such as neck, a body .yaml, or an OpenSim .osim."
#define ENGINE_OPTION                                                                                        \
    {                                                                                                        \
        "engine", "E",                                                                                       \
            "ode, joint-space or auto (the body's choice, else ODE if it can hold the joints, up to 64)"     \
    }
