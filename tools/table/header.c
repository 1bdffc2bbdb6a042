// Finds a table's header, its row of units and its first row among the lines at the top of the file.
#include "base/names.h"
#include "base/text.h"
#include "base/vec.h"
#include "tools/table/rows.h"

#include <limits.h>
#include <string.h>

enum { MOST_TITLES = 1000, ROWS_SAMPLED = 5000, LONGEST_ROW_NAME = 200 };

// In the order in which they are tried. A comma comes late because it may be a decimal one.
static const char *const SEPARATORS = "\t;,| ";

// A line that could be the header.
typedef struct {
    Scope *scope; // of its headings
    Header header;
    int time_column;
} Candidate;

typedef struct {
    Rows *rows;
    void *context;
    int end_line;    // of OpenSim's "endheader", up to which all lines are titles; else 0
    Candidate first; // the first in a comment, which a later comment may only seem to replace
    Scope *scope;    // of the latest, which is in `rows`
    bool indented;   // whether the latest starts with a blank
    int unused_line; // the first below it that made no sense; else 0
    Place bad_row;   // the first line below it that has numbers, but none for the time
    const char *bad_time;
} Search;

static void split(Rows *rows, const char *line, char separator) {
    cells_split(rows->scope, &rows->cells, line, separator, rows->place);
}

static bool try_header(Search *search, const char *line, bool commented) {
    Rows *rows = search->rows;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        if (!strchr(line, *separator))
            continue;
        split(rows, line, *separator);
        Scope *scope = scope_child(rows->scope);
        int count = rows->cells.count;
        Header header = {rows->place, NEW(scope, Heading, count), count, count, *separator, commented};
        for (int c = 0; c < count; c++)
            header.headings[c] = heading_parse(scope, rows->cells.at[c]);
        int time_column = count > 1 ? rows->format.find_time(search->context, &header) : -1;
        if (time_column < 0) {
            scope_destroy(scope);
            continue;
        }
        if (search->scope != search->first.scope)
            scope_destroy(search->scope);
        if (commented && !search->first.scope)
            search->first = (Candidate){scope, header, time_column};
        rows->header = header;
        rows->time_column = time_column;
        *search =
            (Search){rows, search->context, search->end_line, search->first, scope, .indented = *line == ' '};
        return true;
    }
    return false;
}

// Takes the line as a row of units if at least `share` of its filled cells are known ones.
static bool try_units(Search *search, const char *line, bool commented, double share) {
    Rows *rows = search->rows;
    const Header *header = &rows->header;
    if (!header->count)
        return false;
    split(rows, line, strchr(line, '\t') && header->separator == ' ' ? '\t' : header->separator);
    if (rows->cells.count == 1 && strchr("\t ", header->separator))
        split(rows, line, ' ');
    int count = rows->cells.count, known = 0, stated = 0;
    for (int c = 0; c < count; c++) {
        Unit unit = unit_named(rows->cells.at[c]);
        known += unit.size > 0;
        stated += unit.quantity != QUANTITY_UNSTATED;
    }
    if (!known || known < share * stated || (commented && count != header->count))
        return false;
    if (rows->cells.separator == ' ' && count != header->width)
        fail(rows->scope, rows->place,
             "there are %d units for %d columns, and spaces cannot show which is whose; write - for none",
             count, header->width);
    for (int c = 0; c < min_int(count, header->count); c++)
        heading_add_unit(search->scope, &header->headings[c], rows->cells.at[c]);
    return true;
}

// Rows may have another separator than a header in a comment. It is the one that leaves the most numbers.
static char find_separator(Rows *rows) {
    char best = rows->header.separator == '\t' ? '\t' : ' ';
    if (rows->header.count && !strchr("\t ", rows->header.separator) &&
        strchr(rows->line, rows->header.separator))
        return rows->header.separator;
    const char separators[] = {best, ';', ',', '|'};
    for (int i = 0, most = INT_MIN; i < COUNT(separators); i++) {
        rows->separator = separators[i];
        rows_cut(rows);
        int score = 2 * cells_count_numbers(&rows->cells) - rows->cells.count;
        if (score > most && rows->cells.count > 1) {
            most = score;
            best = separators[i];
        }
    }
    return best;
}

static bool may_be_number(const char *cell) {
    return cell_is_number(cell) || cell_is_missing(cell) || cell_is_error(cell);
}

static bool is_first_row(Search *search) {
    Rows *rows = search->rows;
    rows->separator = find_separator(rows);
    rows_cut(rows);
    int count = rows->cells.count, numbers = cells_count_numbers(&rows->cells), words = 0;
    for (int c = 0; c < count; c++)
        words += !may_be_number(rows->cells.at[c]);
    if (!rows->header.count)
        return !rows->format.no_header && numbers >= 2 && count - words >= 3 && words <= 1;
    if (numbers && rows->header.commented && count != rows->header.count &&
        count == search->first.header.count) {
        rows->header = search->first.header;
        rows->time_column = search->first.time_column;
    }
    bool named = count == rows->header.count + 1;
    // Among words that only blanks separate, a number may be part of a title.
    if (!numbers || (rows->cells.separator == ' ' && !may_be_number(*rows->cells.at) && !named && count < 4))
        return false;
    const char *time = rows_cell(rows, rows->time_column);
    if (may_be_number(time) || (named && may_be_number(rows_cell(rows, rows->time_column + 1))))
        return true;
    if (!search->bad_row.line) {
        search->bad_row = rows->place;
        search->bad_time = scope_format(search->scope, "%.40s", time);
    }
    return false;
}

static void read_title(Search *search, const char *comment) {
    Rows *rows = search->rows;
    const char *line = comment ? comment : rows->line;
    if (!comment)
        *APPEND(rows->scope, rows->titles, rows->title_count) = rows_hash(rows);
    // A comment cannot replace a header that stands outside comments.
    bool may_be_header =
        rows->place.line > search->end_line && (!comment || !rows->header.count || rows->header.commented);
    bool used = try_units(search, line, comment, 0.6) ||
                (may_be_header && try_header(search, line, comment)) ||
                (!comment && try_units(search, line, false, 0));
    const char *separator = SEPARATORS;
    while (separator[1] && !strchr(line, *separator))
        separator++;
    split(rows, line, *separator);
    used |= rows->format.read_title(search->context, rows, line);
    if (!used && !comment && rows->header.count && !search->unused_line)
        search->unused_line = rows->place.line;
}

// Whether the cell could be a name that R or pandas gave a row: a word, or a count from `least`.
static bool may_name_row(const Rows *rows, int least) {
    const char *cell = *rows->cells.at;
    double number;
    if (!*cell || strlen(cell) > LONGEST_ROW_NAME)
        return false;
    return !text_number(cell, &number) ||
           (rows->separator != ',' && !cell[strspn(cell, "0123456789")] && number >= least);
}

// R writes one more cell in each row than in the header, and quotes it unless told not to. An unnamed last
// column looks the same, but then the first cells repeat, or the times would all be one.
static bool rows_have_names(const Search *search, bool quoted) {
    Rows *rows = search->rows;
    Scope *scratch = scope_child(rows->scope);
    Names names = {0};
    const char *first_time = scope_format(scratch, "%s", rows_cell(rows, rows->time_column + 1));
    bool sure = quoted && cell_is_number(*rows->cells.at), distinct = true, times_differ = quoted;
    int sampled = 0, longer = 0;
    do {
        if (line_comment(rows->line))
            continue;
        rows_cut(rows);
        if (!cells_count_numbers(&rows->cells))
            break; // the top of a file that was joined on
        distinct =
            sure || (may_name_row(rows, !search->indented) && names_exact(&names, *rows->cells.at) < 0);
        if (distinct && !sure)
            names_add(scratch, &names, *rows->cells.at, "row", rows->place);
        sampled++;
        longer += rows->cells.count == rows->header.count + 1;
        times_differ |= strcmp(first_time, rows_cell(rows, rows->time_column + 1)) != 0;
    } while (distinct && sampled < ROWS_SAMPLED && rows_read_line(rows));
    scope_destroy(scratch);
    rows_rewind(rows);
    return distinct && times_differ && 2 * longer > sampled;
}

static void match_rows_to_header(const Search *search) {
    Rows *rows = search->rows;
    Header *header = &rows->header;
    Place first = rows->place;
    int count = rows->cells.count;
    bool quoted = *rows->line == '"', points = strchr(rows->line, '.');
    if (header->count && !*header->headings->text && rows->time_column) {
        // pandas leaves its index unnamed, and so does a separator after a comment's mark.
        header->headings++;
        header->count--;
        header->width--;
        rows->time_column--;
        rows->first_cell = (header->commented ? count : rows->cells.total) != header->count;
    } else if (header->count && !header->commented && (quoted || count == header->count + 1) &&
               rows_have_names(search, quoted)) {
        rows->first_cell = 1;
        if (!quoted)
            note(rows->scope, first,
                 "rows have one more cell than the header; the first is taken as their name");
    }
    count -= rows->first_cell;
    // More cells between commas, and no decimal point, are likely to be decimal commas.
    if (!rows->format.lenient ||
        (count > header->width && header->count && rows->separator == ',' && !points))
        return;
    if (count > header->width && header->count && !header->commented)
        note(rows->scope, first, "rows have more cells than the header; those at the end are not used");
    if (count > header->width || (header->commented && rows->separator == ' '))
        header->width = count;
}

static int find_end_line(Rows *rows) {
    int found = 0;
    for (int i = 0; i < MOST_TITLES && !found && rows_read_line(rows); i++)
        found = text_starts(rows->line + strspn(rows->line, " \t\"#"), "endheader") ? rows->place.line : 0;
    rows_rewind(rows);
    return found;
}

Rows *rows_open(Lines *lines, RowFormat format, void *context) {
    Scope *scope = lines->scope;
    Rows *rows = NEW(scope, Rows, 1);
    *rows = (Rows){.cells = cells_create(scope),
                   .scope = scope,
                   .lines = lines,
                   .format = format,
                   .line = NEW(scope, char, LONGEST_LINE)};
    Search search = {.rows = rows, .context = context, .end_line = find_end_line(rows)};
    while (!rows->held && rows->title_count < MOST_TITLES && rows_read_line(rows)) {
        const char *comment = line_comment(rows->line);
        rows->held = !comment && rows->place.line > search.end_line && is_first_row(&search);
        if (!rows->held)
            read_title(&search, comment);
    }
    if (search.bad_row.line)
        fail(scope, search.bad_row, "the time '%s' is not a number; mend or remove the row", search.bad_time);
    if (!rows->header.count && format.no_header)
        fail(scope, (Place){lines->place.file, 1}, "%s", format.no_header);
    if (!rows->held)
        return rows;
    rows->first_line = rows->place.line;
    if (search.unused_line)
        note(scope, (Place){lines->place.file, search.unused_line},
             "this line below the header has no numbers and no known units, and is not used");
    match_rows_to_header(&search);
    return rows;
}
