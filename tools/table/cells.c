#include "tools/table/cells.h"

#include "base/names.h"
#include "base/text.h"
#include "tools/table/lines.h"

#include <stdio.h>
#include <string.h>

Cells cells_create(Scope *scope) {
    return (Cells){.text = NEW(scope, char, LONGEST_LINE), .at = NEW(scope, char *, MOST_COLUMNS)};
}

// The quote that closes the one at `open`, or NULL. Two together stand for one.
static const char *closing_quote(const char *open) {
    const char *quote = strchr(open + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

// Between blanks, the unit in "x (mm)" stays with its name.
static size_t cell_length(const char *cell, char separator) {
    const char stops[] = {separator, separator == ' ' ? '\t' : 0, 0};
    size_t length = strcspn(cell, stops);
    if (separator != ' ' || cell[length] != ' ' || !cell[length + 1] || !strchr("([", cell[length + 1]) ||
        strchr("([", *cell))
        return length;
    size_t whole = length + strcspn(cell + length, ")]");
    return cell[whole] ? whole + 1 : length;
}

void cells_split(Scope *scope, Cells *cells, const char *line, char separator, Place place) {
    cells->separator = separator;
    cells->count = cells->total = 0;
    char *out = cells->text;
    for (bool more = true; more; cells->total++) {
        int i = cells->total;
        line += strspn(line, separator == '\t' ? " " : " \t");
        char *cell = out;
        const char *quote = *line == '"' ? closing_quote(line) : NULL;
        for (line += quote != NULL; quote && line < quote; line += 1 + (*line == '"'))
            *out++ = *line;
        line += quote != NULL;
        size_t length = cell_length(line, separator);
        out = mempcpy(out, line, length);
        *out++ = 0;
        line += length;
        more = *line;
        line += *line == separator;
        cell = text_trim(cell);
        if (*cell && i >= MOST_COLUMNS)
            fail(scope, place, "the row has more than %d columns; remove some", MOST_COLUMNS);
        if (i < MOST_COLUMNS)
            cells->at[i] = cell;
        if (*cell)
            cells->count = i + 1;
    }
}

int cells_count_numbers(const Cells *cells) {
    int count = 0;
    for (int i = 0; i < cells->count; i++)
        count += cell_is_number(cells->at[i]);
    return count;
}

void line_make_plain(char *line) {
    static const char *const PLAIN[][2] = {{"\u00a0", " "}, {"\u202f", " "}, {"\u2212", "-"}, {"\u200b", ""},
                                           {"\ufeff", ""},  {"\uff08", "("}, {"\uff09", ")"}};
    char *out = line;
    while (*line) {
        int i = (unsigned char)*line < 0x80 ? COUNT(PLAIN) : 0;
        while (i < COUNT(PLAIN) && !text_starts(line, PLAIN[i][0]))
            i++;
        if (i == COUNT(PLAIN)) {
            *out++ = *line++;
            continue;
        }
        out = mempcpy(out, PLAIN[i][1], strlen(PLAIN[i][1]));
        line += strlen(PLAIN[i][0]);
    }
    *out = 0;
}

bool line_leaves_quote_open(const char *line) {
    for (const char *quote = strchr(line, '"'); quote; quote = strchr(quote + 1, '"'))
        if ((quote == line || strchr("\t,;|", quote[-1])) && !(quote = closing_quote(quote)))
            return true;
    return false;
}

const char *line_comment(const char *line) {
    line += strspn(line, " \t\"");
    if (*line != '#') {
        for (const char *const *mark = WORDS("* ", "% ", "//", "```"); *mark; mark++)
            if (*line == **mark && (text_starts(line, *mark) || !strcmp(line, "*")))
                return line + strspn(line, "*%/`");
        return NULL;
    }
    // A cell too narrow for its number is saved as ####, but a comment may start so too.
    char cell[32];
    size_t length = strcspn(line, " \t,;|\""), marks = strspn(line, "#");
    snprintf(cell, sizeof cell, "%.*s", (int)length, line);
    bool row = cell_is_error(cell) && strpbrk(line + length, "0123456789") &&
               (marks < length || line[length] != ' ');
    return row ? NULL : line + marks;
}

bool cell_is_number(const char *cell) {
    return text_number(cell, &(double){0}) && !text_ends(cell, ",");
}

static bool is_among(const char *cell, const char *const *words) {
    while (*words && !text_same(cell, *words))
        words++;
    return *words;
}

bool cell_is_missing(const char *cell) {
    return is_among(cell, WORDS("", "nan", "-nan", "na", "n/a", "null", "none", "?"));
}

bool cell_is_error(const char *cell) {
    size_t length = strlen(cell);
    return text_starts(cell, "Err:") ||
           (*cell == '#' && length > 2 &&
            (strchr("!?", cell[length - 1]) || strspn(cell, "#") == length ||
             is_among(cell, WORDS("#N/A", "#NV", "#N/D", "#N/B", "#Н/Д", "#GETTING_DATA"))));
}
