#include "tools/output/tables.h"

#include "base/text.h"

#include <string.h>

void csv_write_text(FILE *out, const char *name) {
    bool quoted = strpbrk(name, ",;\"");
    fprintf(out, ",%s%s", quoted ? "\"" : "", strchr("=+-@", *name) ? "'" : "");
    for (; *name; name++)
        fprintf(out, *name == '"' ? "\"%c" : "%c", *name);
    fputs(quoted ? "\"" : "", out);
}

TableWriter *table_open(Results *results, const char *name, const char *const *columns, int count) {
    return table_open_by(results, name, "time", columns, count);
}

TableWriter *table_open_by(Results *results, const char *name, const char *first, const char *const *columns,
                           int count) {
    Scope *scope = results->scope;
    TableWriter *table = NEW(scope, TableWriter, 1);
    *table = (TableWriter){.output = results_add(results, name),
                           .separator = text_ends(name, ".csv") ? ',' : '\t',
                           .columns = count,
                           .figures = 10};
    FILE *out = table->output->stream;
    if (table->separator == '\t') {
        fprintf(out, "%s\nversion=1\nnRows=", path_stem(scope, name));
        table->count_at = ftell(out);
        fprintf(out, "%-9d\nnColumns=%d\ninDegrees=no\n", 0, count + 1);
        output_stamp(table->output, "", "\nendheader\n");
    }
    fputs(first, out);
    for (int i = 0; i < count; i++)
        if (table->separator == ',')
            csv_write_text(out, columns[i]);
        else
            fprintf(out, "\t%s", columns[i]);
    fputc('\n', out);
    return table;
}

static void write_row(Scope *scope, TableWriter *table, double time, const double *doubles,
                      const float *floats) {
    FILE *out = table->output->stream;
    fprintf(out, "%.12g", time);
    for (int i = 0; i < table->columns; i++) {
        double value = doubles ? doubles[i] : floats[i];
        putc_unlocked(table->separator, out);
        if (value == 0) // most moment arms are
            putc_unlocked('0', out);
        else
            fprintf(out, "%.*g", table->figures, value);
    }
    fputc('\n', out);
    table->rows++;
    output_check(scope, table->output);
}

void table_write(Scope *scope, TableWriter *table, double time, const double *values) {
    write_row(scope, table, time, values, NULL);
}

void table_write_floats(Scope *scope, TableWriter *table, double time, const float *values) {
    write_row(scope, table, time, NULL, values);
}

void table_finish(Scope *scope, TableWriter *table) {
    if (table->count_at && fseek(table->output->stream, table->count_at, SEEK_SET) == 0)
        fprintf(table->output->stream, "%d", table->rows);
    output_seal(scope, table->output);
}
