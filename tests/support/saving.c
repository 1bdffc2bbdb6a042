#include "tests/support/saving.h"

#include <iconv.h>

#define PICK(random, ...)                                                                                    \
    ((const char *[]){__VA_ARGS__}[random_below(random, COUNT(((const char *[]){__VA_ARGS__})))])

typedef struct {
    FILE *out;
    const char *separator;
    const char *quote;
    const char *end; // of a line
    bool started;    // whether the line has a cell
} Writer;

static void write_cell(Writer *writer, const char *cell) {
    fprintf(writer->out, "%s%s%s%s", writer->started ? writer->separator : "", writer->quote, cell,
            writer->quote);
    writer->started = true;
}

static void end_line(Writer *writer) {
    fputs(writer->end, writer->out);
    writer->started = false;
}

const char *save_at_random(Random *random, const SavedColumn *columns, int count, const double *values,
                           int rows) {
    char *text;
    size_t size;
    Writer writer = {open_memstream(&text, &size), PICK(random, ",", ", ", ";", "\t", " ", "  ", "|"),
                     .quote = PICK(random, "", "", "\"")};
    writer.end =
        scope_format(scope, "%s%s", PICK(random, "", writer.separator), PICK(random, "\n", "\r\n", "\r"));
    bool blanks = *writer.separator == ' ', commas = *writer.separator != ',' && random_below(random, 2);
    const char *form = PICK(random, "%s (%s)", "%s[%s]", "%s_%s", "%s/%s", NULL);
    enum { NO_NAMES, R, PANDAS } names = random_below(random, blanks ? 2 : 3);
    fputs(PICK(random, "", "Trial 3, at 21 °C\n\n", "# Müller's lab\n", "Time;10:32\nRate;100\n"),
          writer.out);
    if (names == PANDAS)
        write_cell(&writer, "");
    for (int c = 0; c < count; c++)
        write_cell(&writer, form && columns[c].unit
                                ? scope_format(scope, form, columns[c].name, columns[c].unit)
                                : columns[c].name);
    end_line(&writer);
    for (int c = names == PANDAS ? -1 : 0; c < count && !form; c++)
        write_cell(&writer, c >= 0 && columns[c].unit ? columns[c].unit : blanks ? "-" : "");
    end_line(&writer);
    for (int row = 0; row < rows; row++) {
        if (names)
            write_cell(&writer, scope_format(scope, names == R && !*writer.quote ? "\"%d\"" : "%d",
                                             row + (names == R)));
        for (int c = 0; c < count; c++) {
            char *cell =
                scope_format(scope, PICK(random, "%.9f", "%.12e"), values[row * count + c] / columns[c].size);
            *strchr(cell, '.') = commas ? ',' : '.';
            write_cell(&writer, cell);
        }
        end_line(&writer);
        fputs(PICK(random, "", "", "", "\n", "# a pause\n"), writer.out);
    }
    fclose(writer.out);
    const char *encoding = PICK(random, "UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "ISO-8859-1"),
               *mark = strstr(encoding, "16")    ? "\ufeff"
                       : strstr(encoding, "UTF") ? PICK(random, "", "\ufeff")
                                                 : "",
               *marked = scope_format(scope, "%s%s", mark, text);
    free(text);
    return put_encoded("saved.txt", marked, encoding);
}

const char *put_encoded(const char *name, const char *text, const char *encoding) {
    size_t left = strlen(text), room = 4 * left + 4;
    char *in = scope_format(scope, "%s", text), *bytes = NEW(scope, char, room), *out = bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    FILE *file = fopen(name, "wb");
    fwrite(bytes, 1, (size_t)(out - bytes), file);
    fclose(file);
    return name;
}

const char *refusal(void (*read)(Scope *, const char *), const char *path) {
    Scope *trial = scope_trial(scope);
    if (CATCH(trial))
        return scope_error(trial);
    read(trial, path);
    return scope_format(scope, "no refusal of:\n%s", slurp(path));
}

const char *take_notes(void) {
    const char *all = "";
    for (const char *next; (next = scope_take_note(scope));)
        all = scope_format(scope, "%s%s\n", all, next);
    return all;
}
