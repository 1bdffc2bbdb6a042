// One line of a table, cut into cells.
#pragma once

#include "base/scope.h"

enum { MOST_COLUMNS = 20000 };

typedef struct {
    char *text;     // [LONGEST_LINE], which the cells point into
    char **at;      // [MOST_COLUMNS], without quotes or the blanks around them
    int count;      // up to the last cell that is not empty
    int total;      // with the empty ones at the end
    char separator; // a space stands for any run of spaces and tabs
} Cells;

Cells cells_create(Scope *scope);
// Fails at `place` if there are too many.
void cells_split(Scope *scope, Cells *cells, const char *line, char separator, Place place);
int cells_count_numbers(const Cells *cells);

// Puts plain characters, in place, for those that only look like a space or a minus, and drops invisible
// ones.
void line_make_plain(char *line);
// Whether the line ends inside a quoted cell.
bool line_leaves_quote_open(const char *line);
// What follows the mark, or NULL if the line is no comment. A spreadsheet's error is none.
const char *line_comment(const char *line);

bool cell_is_number(const char *cell);
// Blank, or a word for a missing value, such as NaN.
bool cell_is_missing(const char *cell);
// A spreadsheet's error in any language, such as #DIV/0!.
bool cell_is_error(const char *cell);
