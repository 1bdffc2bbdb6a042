// Writes OpenSim storage tables and CSV files, a row at a time.
#pragma once

#include "storage/results.h"

typedef struct {
    Output *output;
    char separator;
    int columns, rows;
    int figures;   // significant ones; 10 unless changed
    long count_at; // where a storage header keeps room for the number of rows
} TableWriter;

// The name's extension, .sto or .csv, picks the format. A time column comes before the named ones.
TableWriter *table_open(Results *results, const char *name, const char *const *columns, int count);
// The same with another name for the first column.
TableWriter *table_open_by(Results *results, const char *name, const char *first, const char *const *columns,
                           int count);
void table_write(Scope *scope, TableWriter *table, double time, const double *values);
void table_write_floats(Scope *scope, TableWriter *table, double time, const float *values);
void table_finish(Scope *scope, TableWriter *table);

// A comma, and then a cell that a spreadsheet will not take for a formula.
void csv_write_text(FILE *out, const char *name);
