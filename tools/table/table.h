// Tables of numbers against time (.mot, .sto, .csv), read as people save them.
#pragma once

#include "tools/table/units.h"

typedef enum { ANGLES_UNSTATED, ANGLES_DEGREES, ANGLES_RADIANS } AngleUnit;

typedef struct {
    const char *path;
    AngleUnit angles; // as the header states it
    int header_line;
    int rows;
    int columns;              // not counting time
    const char **names;       // [columns], as written
    Heading *headings;        // [columns]
    bool *percent_signs;      // [columns]: whether some cell is such as "35%", which is read as 0.35
    double *time;             // [rows], in s, rising
    double *values;           // [rows][columns], in the columns' units; NaN where a cell is not a number
    int *lines;               // [rows]
    Place *faults;            // [columns]: the first cell that is not a number
    const char **fault_texts; // [columns]: what it holds
} Table;

Table *table_read(Scope *scope, const char *path, Place named_at);

// The column for a name, or -1. A column may be named by an OpenSim path that ends in the name, or in the
// name and then one of the NULL-ended `variables`. Fails if several columns match or the column holds
// something but numbers.
int table_column(Scope *scope, const Table *table, const char *name, const char *const *variables);
// Whether table_columns would find a column for the name.
bool table_names(const Table *table, const char *name, const char *const *variables);
void table_require_numbers(Scope *scope, const Table *table, int column);
// The columns for many names, which may be followed by a unit. Fails if there are none, and notes what is
// missing or left over. `kind` is a noun for the names, and `fate` says what those without a column do, as in
// "stay relaxed". A heading that is all name, such as toe_in, loses what looked like its unit.
int *table_columns(Scope *scope, Table *table, const char *const *names, int count,
                   const char *const *variables, const char *kind, const char *fate);

static inline double table_at(const Table *table, int row, int column) {
    return table->values[(size_t)row * (size_t)table->columns + (size_t)column];
}

typedef struct {
    int first, end;
} RowRange;

// Of rising times, those from one to another. Fails if there are none.
RowRange rows_between(Scope *scope, const double *times, int count, double from, double until,
                      const char *path);

// A moment between two rows. Before the first row and after the last, that row holds.
typedef struct {
    int before, after;
    double share;
} TableMoment;

TableMoment table_moment(const Table *table, double time);
double table_between(const Table *table, TableMoment moment, int column);
