#include "tools/table/table.h"

#include "base/file.h"
#include "base/function.h"
#include "base/names.h"
#include "base/text.h"
#include "base/vec.h"
#include "tools/table/rows.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE_MB = 1024 };

typedef struct {
    Scope *scope;
    Table *table;
    Rows *rows;
    double time_unit; // s
    long stated_rows; // -1 if the header does not say
} Reader;

static _Noreturn void refuse_markers(const Reader *reader) {
    fail(reader->scope, IN_FILE(reader->table->path),
         "this is a marker file (.trc), which holds positions; for a motion, find the joints' angles from it "
         "with 'sinew ik'");
}

// A first column may be called by its unit alone, such as msec.
static int find_time(void *context, Header *header) {
    if (text_same(header->headings->text, "Frame#") && header->count > 4 && !*header->headings[3].text &&
        !*header->headings[4].text)
        refuse_markers(context);
    int found = -1;
    for (int c = header->count - 1; c >= 0; c--) {
        const Heading *heading = &header->headings[c];
        for (const char *const *name = WORDS("time", "t", "times"); *name; name++)
            if (text_same(heading->name, *name) &&
                (found < 0 || heading->unit.quantity == QUANTITY_TIME || !heading->unit.quantity))
                found = c;
    }
    for (int c = 0; c < header->count && found < 0; c++) // as OpenFace has it
        found = text_same(header->headings[c].name, "timestamp") ? c : -1;
    const char *first = header->headings->text;
    Unit unit = unit_named(text_starts(first, "time") ? first + strlen("time") : first);
    if (found >= 0 || unit.quantity != QUANTITY_TIME || strlen(first) < 2)
        return found;
    header->headings->unit = unit;
    return 0;
}

// The value of a header line such as "nRows=3" or "datarows 3", or NULL.
static const char *setting(const char *line, const char *key) {
    line += strspn(line, " \t\"");
    return text_starts(line, key) ? line + strlen(key) + strspn(line + strlen(key), " \t=") : NULL;
}

static bool read_setting(void *context, const Rows *rows, const char *line) {
    Reader *reader = context;
    if (setting(line, "PathFileType") || (setting(line, "X1") && strstr(line, "Y1") && strstr(line, "Z1") &&
                                          rows->header.place.line != rows->place.line))
        refuse_markers(reader);
    const char *value = setting(line, "inDegrees");
    if (value) {
        bool degrees = text_starts(value, "yes") || text_starts(value, "true");
        if (!degrees && !text_starts(value, "no") && !text_starts(value, "false"))
            fail(reader->scope, rows->place, "inDegrees should be yes or no");
        reader->table->angles = degrees ? ANGLES_DEGREES : ANGLES_RADIANS;
    } else if (setting(line, "Angles are in degrees") && !reader->table->angles) {
        reader->table->angles = ANGLES_DEGREES;
    } else if ((value = setting(line, "nRows")) || (value = setting(line, "datarows"))) {
        reader->stated_rows = strtol(value, NULL, 10);
    }
    return value;
}

static bool read_value(Reader *reader, const char *cell, int column, double *value) {
    if (!text_ends(cell, "%"))
        return rows_number(reader->rows, cell, value);
    char number[32];
    snprintf(number, sizeof number, "%.*s", (int)strlen(cell) - 1, cell);
    if (strlen(cell) > sizeof number || !rows_number(reader->rows, text_trim(number), value))
        return false;
    *value /= 100;
    reader->table->percent_signs[column] = true;
    reader->table->headings[column].unit = (Unit){"%", QUANTITY_RATIO, 1};
    reader->table->headings[column].source = SOURCE_ROW;
    return true;
}

static void read_row(Reader *reader) {
    Table *table = reader->table;
    Rows *rows = reader->rows;
    int row = table->rows++;
    const char *time = rows_cell(rows, rows->time_column);
    if (!rows_number(rows, time, &table->time[row]) || fabs(table->time[row] *= reader->time_unit) > 1e13)
        fail(reader->scope, rows->place,
             "the time '%.40s' is not a number of seconds; mend or remove the row", time);
    if (row && table->time[row] - table->time[row - 1] < 1e-9)
        fail(reader->scope, rows->place, "time must rise, but %g follows %g; mend or remove the row",
             table->time[row], table->time[row - 1]);
    table->lines[row] = rows->place.line;
    double *values = &table->values[(size_t)row * (size_t)table->columns];
    for (int c = 0; c < table->columns; c++) {
        const char *cell = rows_cell(rows, c + (c >= rows->time_column));
        if (read_value(reader, cell, c, &values[c]))
            continue;
        values[c] = NAN;
        if (!table->faults[c].line) {
            table->faults[c] = rows->place;
            table->fault_texts[c] = scope_format(reader->scope, "%.40s", cell);
        }
    }
}

// The reader's memory ends with the reading.
static void keep_headings(Scope *scope, Table *table, const Rows *rows) {
    table->header_line = rows->header.place.line;
    table->columns = rows->header.count - 1;
    table->names = NEW(scope, const char *, table->columns);
    table->headings = NEW(scope, Heading, table->columns);
    for (int c = 0; c < table->columns; c++) {
        Heading *heading = &table->headings[c];
        *heading = rows->header.headings[c + (c >= rows->time_column)];
        table->names[c] = heading->text = scope_format(scope, "%s", heading->text);
        heading->name = scope_format(scope, "%s", heading->name);
        heading->unit.text = scope_format(scope, "%s", heading->unit.text);
    }
}

Table *table_read(Scope *scope, const char *path, Place named_at) {
    static const RowFormat FORMAT = {
        find_time, read_setting,
        .no_header =
            "no line of column names was found; above the numbers, name the columns and call one 'time'"};
    Scope *scratch = scope_child(scope);
    Table *table = NEW(scope, Table, 1);
    table->path = path;
    Reader reader = {scope, table, .stated_rows = -1};
    Lines *lines = lines_open(scratch, path, MEGABYTES(LARGEST_FILE_MB), named_at);
    Rows *rows = reader.rows = rows_open(lines, FORMAT, &reader);
    Place header = rows->header.place;
    keep_headings(scope, table, rows);

    size_t count = 0;
    while (rows_next(rows))
        count++;
    if (!count)
        fail(scope, header, "no rows of numbers follow the column names; export the table again");
    if (count * (size_t)table->columns > 4 * lines->size + 1000000)
        fail(scope, header, "most rows lack most of these columns; remove the empty columns");
    reader.time_unit =
        heading_size(scope, &rows->header.headings[rows->time_column], QUANTITY_TIME, 1, header);
    table->time = NEW(scope, double, count);
    table->lines = NEW(scope, int, count);
    table->values = NEW(scope, double, count *(size_t)table->columns);
    table->percent_signs = NEW(scope, bool, table->columns);
    table->faults = NEW(scope, Place, table->columns);
    table->fault_texts = NEW(scope, const char *, table->columns);
    for (rows_rewind(rows); (size_t)table->rows < count; read_row(&reader))
        if (!rows_next(rows))
            fail_run(scope, IN_FILE(path), "the file changed while it was read; try again");

    rows_check_commas(rows);
    if (reader.stated_rows >= 0 && reader.stated_rows != table->rows)
        note(scope, IN_FILE(path), "warning: the header says %ld rows but there are %d; all %d are used",
             reader.stated_rows, table->rows, table->rows);
    scope_destroy(scratch);
    return table;
}

static bool path_matches(const char *label, const char *name, const char *const *variables) {
    size_t length = strlen(label), size = strlen(name);
    for (size_t whole = length; *variables && length == whole; variables++) {
        size_t tail = strlen(*variables) + 1;
        if (length > tail && text_ends(label, *variables) && strchr("/.|", label[length - tail]))
            length -= tail;
    }
    if (length < size || !text_starts(label + length - size, name))
        return false;
    return length == size || label[length - size - 1] == '/';
}

void table_require_numbers(Scope *scope, const Table *table, int column) {
    const char *text = table->fault_texts[column];
    if (text)
        fail(scope, table->faults[column],
             "the cell in column '%s' is %s; put a number there or remove the row", table->names[column],
             *text ? scope_format(scope, "'%s'", text) : "blank");
}

// How a heading may give a name, from the best way down.
typedef enum { MATCH_EXACT, MATCH_PATH, MATCH_WITH_POSITION_UNIT, MATCH_WITH_OTHER_UNIT } Match;

// As in "Elbow flexion r" for elbow_flexion_r.
static bool same_words(const char *label, const char *name) {
    for (; *label && *name; label++, name++)
        if (!(*label == ' ' && *name == '_') && !text_same((char[]){*label, 0}, (char[]){*name, 0}))
            return false;
    return *label == *name;
}

static bool heading_matches(const Heading *heading, const char *name, const char *const *variables,
                            Match match) {
    Quantity quantity = heading->unit.quantity;
    if (match == MATCH_EXACT)
        return !strcmp(heading->text, name);
    if (match == MATCH_PATH)
        return path_matches(heading->text, name, variables);
    return (match == MATCH_WITH_OTHER_UNIT || quantity == QUANTITY_ANGLE || quantity == QUANTITY_LENGTH) &&
           (path_matches(heading->name, name, variables) || same_words(heading->name, name));
}

// `taken` is NULL, or marks the columns to pass over.
static int find_column(Scope *scope, const Table *table, const char *name, const char *const *variables,
                       Match match, const bool *taken) {
    int found = -1;
    for (int c = 0; c < table->columns; c++) {
        if ((taken && taken[c]) || !heading_matches(&table->headings[c], name, variables, match))
            continue;
        if (found >= 0)
            fail(scope, (Place){table->path, table->header_line},
                 "the columns '%s' and '%s' both give '%s'; remove one", table->names[found], table->names[c],
                 name);
        found = c;
    }
    if (found >= 0)
        table_require_numbers(scope, table, found);
    return found;
}

int table_column(Scope *scope, const Table *table, const char *name, const char *const *variables) {
    int found = find_column(scope, table, name, variables, MATCH_EXACT, NULL);
    return found >= 0 ? found : find_column(scope, table, name, variables, MATCH_PATH, NULL);
}

bool table_names(const Table *table, const char *name, const char *const *variables) {
    for (int c = 0; c < table->columns; c++)
        for (Match match = MATCH_EXACT; match <= MATCH_WITH_OTHER_UNIT; match++)
            if (heading_matches(&table->headings[c], name, variables, match))
                return true;
    return false;
}

int *table_columns(Scope *scope, Table *table, const char *const *names, int count,
                   const char *const *variables, const char *kind, const char *fate) {
    int *columns = NEW(scope, int, count), missing_count = 0, spare_count = 0;
    const char **missing = NEW(scope, const char *, count),
               **spare = NEW(scope, const char *, table->columns);
    bool *used = NEW(scope, bool, table->columns);
    for (int i = 0; i < count; i++) {
        int c = columns[i] = table_column(scope, table, names[i], variables);
        if (c < 0)
            continue;
        used[c] = true;
        if (table->headings[c].source != SOURCE_ROW)
            table->headings[c].unit = unit_named("");
    }
    for (int i = 0; i < count; i++) {
        for (Match match = MATCH_WITH_POSITION_UNIT; match <= MATCH_WITH_OTHER_UNIT && columns[i] < 0;
             match++)
            columns[i] = find_column(scope, table, names[i], variables, match, used);
        if (columns[i] < 0)
            missing[missing_count++] = names[i];
        else
            used[columns[i]] = true;
    }
    for (int c = 0; c < table->columns; c++)
        if (!used[c])
            spare[spare_count++] = *table->names[c] ? table->names[c] : "(unnamed)";
    Place header = {table->path, table->header_line};
    if (missing_count == count)
        fail(scope, header,
             "no column names a %s of the body; rename the columns.\n  The table has: %s\n  The body has: %s",
             kind, list_names(scope, spare, spare_count), list_names(scope, names, count));
    if (missing_count)
        note(scope, header, "these %ss have no column, and %s: %s", kind, fate,
             list_names(scope, missing, missing_count));
    if (spare_count)
        note(scope, header, "these columns name no %s, and are not used: %s", kind,
             list_names(scope, spare, spare_count));
    return columns;
}

TableMoment table_moment(const Table *table, double time) {
    if (table->rows == 1)
        return (TableMoment){0};
    int row = find_interval(table->time, table->rows, time);
    double share = (time - table->time[row]) / (table->time[row + 1] - table->time[row]);
    return (TableMoment){row, row + 1, clamp(share, 0, 1)};
}

double table_between(const Table *table, TableMoment moment, int column) {
    return lerp(table_at(table, moment.before, column), table_at(table, moment.after, column), moment.share);
}

RowRange rows_between(Scope *scope, const double *times, int count, double from, double until,
                      const char *path) {
    const double rounding = 1e-4; // s; people type times with fewer digits than rows have
    RowRange range = {0, count};
    while (range.first < count && times[range.first] < from - rounding)
        range.first++;
    while (range.end > range.first && times[range.end - 1] > until + rounding)
        range.end--;
    if (range.first == range.end)
        fail(scope, IN_FILE(path),
             "nothing lies from %g to %g s, for the file lasts from %g to %g s; change the time range", from,
             until, times[0], times[count - 1]);
    return range;
}
