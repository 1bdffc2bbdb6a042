// The rows of a table of text, as people save it, one at a time. Motions, EMG, loads, markers and crowds are
// all read through this; docs/tables.md says what it accepts.
#pragma once

#include "tools/table/cells.h"
#include "tools/table/lines.h"
#include "tools/table/units.h"

#include <stdint.h>

typedef struct Rows Rows;

// A line that may be the header, cut at one of the separators that it has.
typedef struct {
    Place place;
    Heading *headings; // [count]
    int count;
    int width;      // the cells in a full row; at first `count`
    char separator; // as in Cells
    bool commented;
} Header;

typedef struct {
    // The column of time or frames, or -1 if the line is not this kind of table's header.
    int (*find_time)(void *context, Header *header);
    // Sees each line above the rows, without a comment's mark, and returns whether it made sense of it.
    bool (*read_title)(void *context, const Rows *rows, const char *line);
    const char *no_header; // the message if there is none; NULL if rows may come without
    // For positions, whose scale is checked against people's: rows may have unnamed cells at the end, and
    // 1,250 is taken for 1.25 unless other numbers have decimal points.
    bool lenient;
} RowFormat;

struct Rows {
    Scope *scope;
    Header header;   // its line and count are 0 if there is none
    int time_column; // in the header
    int first_line;  // of the first row; 0 if there is none
    int first_cell;  // 1 if rows have names, which are no column; else 0
    Place place;     // of the row
    Cells cells;     // of the row

    // The rest is the reader's own.
    Lines *lines;
    RowFormat format;
    char *line;       // [LONGEST_LINE]
    char separator;   // of the rows
    bool held;        // whether `line` is a row that is still to be given
    uint64_t *titles; // [title_count]: hashes of the lines above the rows, which joined files repeat
    int title_count;
    Place grouped; // the first number such as 1,250, whose comma could group thousands
    bool decimal_commas;
    bool decimal_points;
};

// Reads up to the first row. It all lasts as long as the lines' scope.
Rows *rows_open(Lines *lines, RowFormat format, void *context);
// False at the end. Fails if the row's cells cannot be matched to the columns.
bool rows_next(Rows *rows);
// Goes back to before the first row.
void rows_rewind(Rows *rows);

// The cells in the row, not counting its name.
static inline int rows_count(const Rows *rows) {
    return rows->cells.count - rows->first_cell;
}

// Blank past the row's end.
static inline const char *rows_cell(const Rows *rows, int column) {
    return column < rows_count(rows) ? rows->cells.at[rows->first_cell + column] : "";
}

// As text_number, but it keeps track of what commas mean in the file. A cell that is no number gives NaN.
bool rows_number(Rows *rows, const char *cell, double *value);
// Call it after the last number. Fails if their commas could have grouped thousands.
void rows_check_commas(const Rows *rows);

// For rows.c and header.c: the next line that holds anything but separators, and its cells.
bool rows_read_line(Rows *rows);
void rows_cut(Rows *rows);
uint64_t rows_hash(const Rows *rows);
