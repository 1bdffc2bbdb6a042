#include "tools/run/excitations.h"

#include "base/file.h"
#include "base/text.h"
#include "tools/ontology/groups.h"

#include <string.h>

enum { MOST_SUGGESTIONS = 8 };
// Normalised EMG overshoots a little, and is clipped.
static const double NOISE = 0.05;
// A channel that names a group may pass its reference contraction by this factor.
static const double OVERSHOOT = 2;
static const double PERCENT = 0.01;

typedef struct {
    const char *phrase; // its name, without words for the unit or the processing
    Heading heading;    // with the unit that it states anywhere
    Group group;
    bool own; // whether it is the name of one of the body's muscles
    bool used;
} Channel;

typedef struct {
    Scope *scope;
    const Names *muscles;
    const Table *table;
    Channel *channels;
    int *columns;
} Reader;

static bool is_among(const char *word, const char *const *words) {
    while (*words && !text_same(word, *words))
        words++;
    return *words;
}

// Brackets may hold a side or a remark, and a last word such as "min" is part of the name. Per cent and volts
// may stand anywhere in it.
static Channel read_label(Scope *scope, Heading heading) {
    bool bracketed = heading.source == SOURCE_BRACKETS && heading.unit.quantity != QUANTITY_UNKNOWN;
    const char *breaks = " _.,:()[]%", *label = bracketed ? heading.name : heading.text;
    char *rest, *words = scope_format(scope, "%s", label), *phrase = NEW(scope, char, 3 * strlen(label) + 2),
                *end = phrase;
    Unit unit = unit_named(strchr(label, '%') ? "%" : "");
    for (const char *word = strtok_r(words, breaks, &rest); word; word = strtok_r(NULL, breaks, &rest)) {
        if (is_among(word, WORDS("pct", "percent")) || unit_named(word).quantity == QUANTITY_VOLTAGE)
            unit = unit_named(word);
        else if (!is_among(word, WORDS("emg", "semg", "mvc", "mvic", "rms", "envelope", "norm", "normalised",
                                       "normalized", "excitation", "activation")))
            end = stpcpy(stpcpy(end, end > phrase ? " " : ""), text_same(word, "rt")   ? "right"
                                                               : text_same(word, "lt") ? "left"
                                                                                       : word);
    }
    if (!heading.unit.quantity || (heading.source != SOURCE_ROW && !bracketed))
        heading.unit = unit;
    return (Channel){.phrase = phrase, .heading = heading};
}

// Returns the channel's group, or else none and in `why` the cause, with suggestions.
static Group try_group(Scope *trial, const Groups *groups, const char *phrase, const char **why) {
    if (CATCH(trial)) {
        *why = scope_format(trial, "%s", scope_error(trial));
        return (Group){0};
    }
    return why ? groups_require(groups, phrase, NOWHERE) : groups_find(groups, phrase);
}

static const Groups *create_groups(Scope *scope, Scope *trial, const Model *model) {
    if (CATCH(trial))
        fail_run(scope, NOWHERE, "%s", scope_error(trial));
    return groups_create(trial, model);
}

// A muscle takes the channel that names it most narrowly.
static void assign(const Reader *reader, int column) {
    const Group *group = &reader->channels[column].group;
    for (int i = 0; i < group->count; i++) {
        int *taken = &reader->columns[group->muscles[i]];
        const Channel *rival = *taken < 0 ? NULL : &reader->channels[*taken];
        if (rival && !rival->own && !strcmp(rival->group.name, group->name))
            fail(reader->scope, (Place){reader->table->path, reader->table->header_line},
                 "the columns '%s' and '%s' both give '%s'; remove one", reader->table->names[*taken],
                 reader->table->names[column], group->name);
        if (!rival || (!rival->own && rival->group.count > group->count))
            *taken = column;
    }
}

// In a table of the body's states, a column such as elbow_flexion_r is the coordinate, not the function.
static const char *find_groups(const Reader *reader, const Model *model, bool any_own) {
    Scope *scope = reader->scope, *trial = scope_trial(scope);
    const Groups *groups = NULL;
    const char *advice = "";
    for (int c = 0, advised = 0; c < reader->table->columns; c++) {
        Channel *channel = &reader->channels[c];
        const char *label = reader->table->names[c], *why = NULL;
        if (channel->own || !*channel->phrase || *label == '/' ||
            (any_own && names_find(&model->body->coordinate_names, label) >= 0))
            continue;
        groups = groups ? groups : create_groups(scope, trial, model);
        channel->group = try_group(trial, groups, channel->phrase, advised < MOST_SUGGESTIONS ? &why : NULL);
        assign(reader, c);
        if (why)
            advice = scope_format(scope, "%s\n  %s", advice, why);
        advised += why != NULL;
    }
    return advice;
}

static void report_matches(const Reader *reader, const char *advice) {
    Scope *scope = reader->scope;
    const Table *table = reader->table;
    const char **idle = NULL, **spare = NULL;
    int idle_count = 0, spare_count = 0, muscles = reader->muscles->count;
    for (int m = 0; m < muscles; m++)
        if (reader->columns[m] < 0)
            *APPEND(scope, idle, idle_count) = reader->muscles->names[m];
        else
            reader->channels[reader->columns[m]].used = true;
    for (int c = 0; c < table->columns; c++)
        if (!reader->channels[c].used)
            *APPEND(scope, spare, spare_count) = table->names[c];
    Place header = {table->path, table->header_line};
    if (idle_count == muscles)
        fail(scope, header,
             "no column names a muscle of the body, or a group; rename the columns.\n  The table has: %s\n  "
             "The body has: %s%s",
             list_names(scope, spare, spare_count), list_names(scope, idle, idle_count), advice);
    if (idle_count)
        note(scope, header, "these muscles have no column, and stay relaxed: %s",
             list_names(scope, idle, idle_count));
    if (spare_count)
        note(scope, header, "these columns name no muscle of their own, and are not used: %s%s",
             list_names(scope, spare, spare_count), advice);
}

static int row_of_extreme(const Table *table, int column, double sign) {
    int best = 0;
    for (int row = 1; row < table->rows; row++)
        if (sign * table_at(table, row, column) > sign * table_at(table, best, column))
            best = row;
    return best;
}

// With no unit stated, EMG that goes far past 1 is in per cent. A table of muscles alone is never guessed at.
static double settle_unit(const Reader *reader) {
    const Table *table = reader->table;
    double highest = 0;
    bool groups = false;
    for (int c = 0; c < table->columns; c++) {
        const Channel *channel = &reader->channels[c];
        if (channel->used && !channel->heading.unit.quantity) {
            groups |= !channel->own;
            highest = fmax(highest, table_at(table, row_of_extreme(table, c, 1), c));
        }
    }
    if (!groups || highest <= OVERSHOOT)
        return 1;
    note(reader->scope, IN_FILE(table->path),
         "values reach %g, so they are taken as per cent; 'excitations: {file, unit}' sets the unit",
         highest);
    return PERCENT;
}

static void check_channel(const Reader *reader, int c, double scale) {
    const Table *table = reader->table;
    const Channel *channel = &reader->channels[c];
    int low = row_of_extreme(table, c, -1), high = row_of_extreme(table, c, 1);
    if (scale * table_at(table, low, c) < -NOISE ||
        (!channel->own && table_at(table, low, c) < -0.5 * table_at(table, high, c)))
        fail(reader->scope, (Place){table->path, table->lines[low]},
             "the excitation of '%s' is %g, as in raw EMG; rectify and smooth it, and divide by a maximal "
             "contraction, so that it runs from 0 to 1",
             table->names[c], table_at(table, low, c));
    if (channel->heading.unit.quantity == QUANTITY_VOLTAGE)
        fail(reader->scope, (Place){table->path, table->header_line},
             "'%s' is a voltage; divide it by that of a maximal contraction, and take the unit from its name",
             table->names[c]);
    double highest = scale * table_at(table, high, c);
    if (highest > (channel->own ? 1 + NOISE : OVERSHOOT))
        fail(reader->scope, (Place){table->path, table->lines[high]},
             "the excitation of '%s' is %g; rectify and scale the table so that it runs from 0 to 1, or from "
             "0 "
             "to 100 with 'excitations: {file: ..., unit: percent}'",
             table->names[c], table_at(table, high, c));
    if (highest > 1 + NOISE)
        note(reader->scope, (Place){table->path, table->lines[high]},
             "'%s' reaches %.2f of full excitation, and is clipped", table->names[c], highest);
}

// `stated` is the size of the scenario's unit, which outranks the columns', or 0.
static double *find_scales(const Reader *reader, double stated) {
    const Table *table = reader->table;
    double *scales = NEW(reader->scope, double, table->columns);
    for (int c = 0; c < table->columns; c++)
        if (reader->channels[c].used)
            table_require_numbers(reader->scope, table, c);
    double usual = stated > 0 ? stated : settle_unit(reader);
    for (int c = 0; c < table->columns; c++) {
        const Heading *heading = &reader->channels[c].heading;
        if (!reader->channels[c].used)
            continue;
        double own = heading->unit.quantity == QUANTITY_VOLTAGE
                         ? usual
                         : heading_size(reader->scope, heading, QUANTITY_RATIO, usual,
                                        (Place){table->path, table->header_line});
        scales[c] = table->percent_signs[c] ? 1 : stated > 0 ? stated : own;
        check_channel(reader, c, scales[c]);
    }
    return scales;
}

const Excitations *excitations_read(Scope *scope, const Names *muscles, const Model *model, const Yml *node,
                                    double duration) {
    const Yml *keys = node->kind == YML_MAP ? node : NULL, *file = keys ? yml_require(keys, "file") : node;
    yml_allow(keys, WORDS("file", "unit"));
    const Table *table = table_read(scope, path_beside(scope, file->place.file, yml_text(file)), file->place);
    Reader reader = {scope, muscles, table, NEW(scope, Channel, table->columns),
                     NEW(scope, int, muscles->count)};
    for (int c = 0; c < table->columns; c++)
        reader.channels[c] = read_label(scope, table->headings[c]);
    bool any_own = false;
    for (int m = 0; m < muscles->count; m++) {
        int column = reader.columns[m] =
            table_column(scope, table, muscles->names[m], WORDS("excitation", "activation"));
        if (column < 0)
            continue;
        Heading heading = table->headings[column];
        heading.unit = heading.source == SOURCE_ROW ? heading.unit : unit_named("");
        reader.channels[column] = (Channel){.heading = heading, .own = true};
        any_own = true;
    }
    report_matches(&reader, model ? find_groups(&reader, model, any_own) : "");
    Excitations *excitations = NEW(scope, Excitations, 1);
    int unit = yml_choice_or(keys, "unit", WORDS("fraction", "percent"), -1);
    *excitations =
        (Excitations){table, reader.columns, find_scales(&reader, (double[]){0, 1, PERCENT}[unit + 1])};
    double first = table->time[0], last = table->time[table->rows - 1];
    if (table->rows > 1 && (first > 1e-6 || last < duration - 1e-6))
        note(scope, IN_FILE(table->path),
             "the table covers %g to %g s of the run; its first and last rows hold outside that", first,
             last);
    return excitations;
}

void excitations_at(const Excitations *excitations, double time, int muscle_count, float *out) {
    TableMoment moment = table_moment(excitations->table, time);
    for (int m = 0; m < muscle_count; m++) {
        int column = excitations->columns[m];
        if (column >= 0)
            out[m] = (float)(excitations->scale[column] * table_between(excitations->table, moment, column));
    }
}
