#include "tools/table/rows.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES_IN_A_ROW = 50 };

static const char *const FILLERS = " \t,;|\"";

// A spreadsheet's cell may hold line breaks, which are read as spaces.
bool rows_read_line(Rows *rows) {
    char *line = rows->line;
    while (lines_next(rows->lines, line, LONGEST_LINE)) {
        rows->place = rows->lines->place;
        line_make_plain(line);
        for (int joined = 1; line_leaves_quote_open(line) && !line_comment(line); joined++) {
            size_t length = strlen(line);
            if (joined == MOST_LINES_IN_A_ROW || length + 2 >= LONGEST_LINE ||
                !lines_next(rows->lines, line + length + 1, LONGEST_LINE - length - 1))
                fail(rows->scope, rows->place, "a quote is opened and not closed; close or remove it");
            line[length] = ' ';
            line_make_plain(line + length);
        }
        if (line[strspn(line, FILLERS)])
            return true;
    }
    return false;
}

// Tabs and spaces may stand for each other, but only tabs can show a blank cell, or one with a space in it.
void rows_cut(Rows *rows) {
    Cells *cells = &rows->cells;
    bool tabs = strchr(rows->line, '\t');
    cells_split(rows->scope, cells, rows->line, rows->separator == '\t' && !tabs ? ' ' : rows->separator,
                rows->place);
    if (rows->separator != ' ' || !tabs || rows_count(rows) == rows->header.width)
        return;
    bool too_few = rows_count(rows) < rows->header.width;
    int words = cells->count, filled = 0;
    cells_split(rows->scope, cells, rows->line, '\t', rows->place);
    for (int i = 0; i < cells->count; i++)
        filled += *cells->at[i] != 0;
    if (too_few ? filled < words : rows_count(rows) != rows->header.width)
        cells_split(rows->scope, cells, rows->line, ' ', rows->place);
}

uint64_t rows_hash(const Rows *rows) {
    size_t length = strlen(rows->line);
    while (strchr(FILLERS, rows->line[length - 1]))
        length--;
    return hash_bytes(HASH_START, rows->line, length);
}

static bool repeats_title(const Rows *rows) {
    if (!rows->title_count || cell_is_number(rows_cell(rows, rows->time_column)))
        return false;
    uint64_t hash = rows_hash(rows);
    for (int i = 0; i < rows->title_count; i++)
        if (rows->titles[i] == hash)
            return true;
    return false;
}

static void check_width(const Rows *rows) {
    int count = rows_count(rows), width = rows->header.width;
    char separator = rows->cells.separator;
    if (separator == ' ' && count < width && cells_count_numbers(&rows->cells))
        fail(rows->scope, rows->place,
             "the row has %d of %d values, and spaces cannot show which are missing; mend or remove the row",
             count, width);
    // A stray comma or space in a number moves the cells after it.
    if (count > width &&
        (!rows->format.lenient || (strchr(", ", separator) && cell_is_number(rows_cell(rows, width)))))
        fail(rows->scope, rows->place, "the row has %d values, but there are %d columns; %s", count, width,
             separator == ',' ? "with decimal commas, separate columns by semicolons"
                              : "name every column, or mend the row");
}

bool rows_next(Rows *rows) {
    while (rows->held || (rows->first_line && rows_read_line(rows))) {
        rows->held = false;
        if (rows->place.line < rows->first_line || line_comment(rows->line))
            continue;
        rows_cut(rows);
        if (repeats_title(rows))
            continue;
        check_width(rows);
        return true;
    }
    return false;
}

void rows_rewind(Rows *rows) {
    lines_rewind(rows->lines);
    rows->held = false;
}

bool rows_number(Rows *rows, const char *cell, double *value) {
    if (!text_number(cell, value)) {
        *value = NAN;
        return false;
    }
    rows->decimal_points |= strchr(cell, '.') != NULL;
    if (!text_may_group_thousands(cell))
        rows->decimal_commas |= strchr(cell, ',') != NULL;
    else if (!rows->grouped.line)
        rows->grouped = rows->place;
    return true;
}

void rows_check_commas(const Rows *rows) {
    if (!rows->grouped.line || rows->decimal_commas)
        return;
    if (!rows->format.lenient || rows->decimal_points)
        fail(rows->scope, rows->grouped,
             "a comma here could mark decimals or thousands; write numbers with a point alone");
    note(rows->scope, rows->grouped, "commas such as this are taken to mark decimals, not thousands");
}
