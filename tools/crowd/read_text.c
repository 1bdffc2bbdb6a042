// Tables of text: Jülich's and JuPedSim's, with their facts in comments; Vadere's; Viswalk's; and CSV.
#include "base/text.h"
#include "tools/crowd/columns.h"
#include "tools/crowd/sightings.h"

#include <math.h>
#include <string.h>

static const char *const DIGITS = "0123456789";

// A line that would be the header if it did not lack a column.
typedef struct {
    Place place;
    const char *lacks;
    int count; // of its cells, where only rows as wide show it to be a header; else 0
} NearHeader;

typedef struct {
    Sightings *sightings;
    Rows *rows;
    Hints stated;
    Columns given; // by --columns, if that is given
    Columns columns;
    NearHeader near_header;
    double time_unit;   // s in one of the clock's units
    double y_unit;      // in units of x
    double z_unit;      // the same
    double height_unit; // m, or 0 if the column states none
    Place first_unread; // z or height that is no number
} Reader;

// With --columns, any line of enough words is the header, and still gives the units.
static int find_time(void *context, Header *header) {
    Reader *reader = context;
    Columns columns = columns_find(header->headings, header->count);
    const char *lacks = columns_lack(&columns);
    bool words = header->count >= 4;
    for (int c = 0; c < header->count; c++)
        words &= !cell_is_number(header->headings[c].text);
    if (reader->sightings->hints.columns)
        return !lacks || (words && !header->commented) ? reader->given.at[columns_clock(&reader->given)] : -1;
    if (!lacks)
        return columns.at[columns_clock(&columns)];
    int known = 0;
    for (Field field = 0; field <= FIELD_Y; field++)
        known += columns.at[field] >= 0;
    if (!header->commented && known >= 2 && header->count >= 3)
        reader->near_header = (NearHeader){header->place, lacks, 0};
    else if (words && (!header->commented || columns.at[FIELD_TIME] >= 0) &&
             (!reader->near_header.lacks || reader->near_header.count))
        reader->near_header = (NearHeader){header->place, lacks, header->count};
    return -1;
}

static const char *find_text(const char *line, const char *part) {
    while (*line && !text_starts(line, part))
        line++;
    return *line ? line : NULL;
}

// Such as "framerate: 25 fps" and "coordinates (in metres)".
static bool read_facts(void *context, const Rows *rows, const char *line) {
    Reader *reader = context;
    (void)rows;
    char word[32];
    const char *rate = NULL;
    for (const char *const *key = WORDS("framerate", "frame rate", "frame_rate", "fps"); *key && !rate; key++)
        rate = find_text(line, *key);
    const char *digits = rate ? strpbrk(strpbrk(rate, DIGITS) ? rate : line, DIGITS) : NULL;
    if (digits) {
        int length = (int)strspn(digits, "0123456789.,");
        while (!strchr(DIGITS, digits[length - 1]))
            length--;
        snprintf(word, sizeof word, "%.*s", length, digits);
        text_number(word, &reader->stated.fps);
    }
    for (const char *const *key = WORDS("(in ", " in ", "unit: ", "units: "); *key; key++) {
        const char *at = find_text(line, *key), *name = at ? at + strlen(*key) : "";
        snprintf(word, sizeof word, "%.*s", (int)strcspn(name, " \t,;.:)]/\""), name);
        Unit unit = unit_named(word);
        if (unit.quantity == QUANTITY_LENGTH && !text_same(word, "foot")) { // as in "in foot traffic"
            reader->stated.unit = unit.size;
            return true;
        }
    }
    return digits;
}

static void take_given_columns(Reader *reader) {
    const Header *header = &reader->rows->header;
    Columns *columns = &reader->columns, named = columns_find(header->headings, header->count);
    *columns = reader->given;
    for (Field field = 0; field < FIELDS; field++) {
        int c = columns->at[field];
        if (c < 0 || c >= header->count || columns->headings[field].unit.quantity)
            continue;
        columns->headings[field] =
            named.at[FIELD_TIME] == c ? named.headings[FIELD_TIME] : header->headings[c];
        Unit unit = columns->headings[field].unit;
        if (field == FIELD_FRAME && unit.quantity == QUANTITY_TIME)
            fail(reader->sightings->scope, header->place,
                 "the column '%s' is in '%s', so it holds no frames; call it time in --columns",
                 header->headings[c].text, unit.text);
    }
}

// 0 if the column states none. --unit outranks a unit that is not known.
static double length_unit(const Reader *reader, Field field) {
    const Heading *heading = &reader->columns.headings[field];
    if (heading->unit.quantity == QUANTITY_UNKNOWN && reader->sightings->hints.unit > 0)
        return INFINITY;
    return heading_size(reader->sightings->scope, heading, QUANTITY_LENGTH, 0, reader->rows->header.place);
}

// 0 unless the column states a length. Nothing depends on these columns, so no unit of theirs is refused.
static double optional_unit(const Reader *reader, Field field) {
    Unit unit = reader->columns.headings[field].unit;
    return unit.quantity == QUANTITY_LENGTH ? unit.size : 0;
}

static void take_obsmat(Reader *reader) {
    Sightings *sightings = reader->sightings;
    double fps = obsmat_frame_rate(reader->rows);
    if (!(fps > 0))
        return;
    reader->columns = columns_parse(sightings->scope, OBSMAT_COLUMNS);
    reader->stated = (Hints){.unit = 1, .fps = fps};
    note(sightings->scope, IN_FILE(sightings->path),
         "the rows fit ETH's obsmat, in metres; its velocities give %.4g frames a second", fps);
}

static void settle_columns_and_units(Reader *reader) {
    Sightings *sightings = reader->sightings;
    const Header *header = &reader->rows->header;
    const NearHeader *near = &reader->near_header;
    Columns *columns = &reader->columns;
    if (!header->count && near->lacks && (!near->count || near->count == header->width))
        fail(sightings->scope, near->place,
             "the header has no column for the %s; name them id, time (or frame), x and y, "
             "or give their order as in --columns time,id,x,y",
             near->lacks);
    if (sightings->hints.columns)
        take_given_columns(reader);
    else
        *columns = columns_find(header->headings, header->count);
    if (columns_lack(columns))
        take_obsmat(reader);

    double x = length_unit(reader, columns->at[FIELD_X] < 0 ? FIELD_PLACE : FIELD_X),
           y = length_unit(reader, FIELD_Y);
    reader->stated.unit = x > 0 ? x : y > 0 ? y : columns_in_metres(columns) ? 1 : reader->stated.unit;
    reader->y_unit = x > 0 && y > 0 && sightings->hints.unit == 0 ? y / x : 1;
    reader->z_unit = isfinite(x) && x > 0 && optional_unit(reader, FIELD_Z) > 0 && sightings->hints.unit == 0
                         ? optional_unit(reader, FIELD_Z) / x
                         : 1;
    reader->height_unit = optional_unit(reader, FIELD_HEIGHT);
    reader->stated.z = columns_in_metres(columns) ? Z_GROUND : Z_UNSAID;
    Field clock = columns_clock(columns);
    double fps = sightings_settle(sightings, reader->stated, clock == FIELD_FRAME, IN_FILE(sightings->path));
    reader->time_unit = clock == FIELD_FRAME ? 1 / fps
                                             : heading_size(sightings->scope, &columns->headings[clock],
                                                            QUANTITY_TIME, 1, header->place);
    if (columns_lack(columns))
        *columns = columns_infer(reader->rows, sightings->unit * fps);
}

static const char *cell_of(const Reader *reader, Field field) {
    const Rows *rows = reader->rows;
    int column = reader->columns.at[field];
    if (column >= rows->cells.total - rows->first_cell)
        fail(rows->scope, rows->place, "this row has only %d cells; mend or remove it", rows_count(rows));
    return rows_cell(rows, column);
}

// NAN for a place that says the person was not seen.
static double number_in(const Reader *reader, Field field, const char *cell) {
    double value;
    bool is_place = field != FIELD_TIME && field != FIELD_FRAME && field != FIELD_END_TIME;
    if (!rows_number(reader->rows, cell, &value) && !(is_place && cell_is_missing(cell)))
        fail(reader->rows->scope, reader->rows->place,
             "'%.40s' in column %d is not a number; mend or remove this row", cell,
             reader->rows->first_cell + reader->columns.at[field] + 1);
    if (field == FIELD_FRAME && fabs(remainder(value, 1)) > 1e-6 && reader->time_unit != 1)
        fail(reader->rows->scope, reader->rows->place,
             "the frame '%.40s' is not a whole number; "
             "if the column holds seconds, call it time in the header or in --columns",
             cell);
    return value;
}

// NAN if there is none.
static double optional_number(Reader *reader, Field field) {
    double value;
    int column = reader->columns.at[field];
    const char *cell = column < 0 ? "" : rows_cell(reader->rows, column);
    if (text_number(cell, &value))
        return value;
    if (!cell_is_missing(cell) && !reader->first_unread.line)
        reader->first_unread = reader->rows->place;
    return NAN;
}

// No person's height can be taken for another unit's.
static double height_in_metres(Reader *reader) {
    double height = optional_number(reader, FIELD_HEIGHT);
    return height * (reader->height_unit > 0 ? reader->height_unit
                     : height > 500          ? 1e-3
                     : height > 90           ? 1e-2
                                             : 1);
}

static void read_place(Reader *reader, Field x, Field y, double place[3]) {
    place[2] = optional_number(reader, FIELD_Z) * reader->z_unit;
    if (reader->columns.at[x] >= 0 && reader->columns.at[y] >= 0) {
        place[0] = number_in(reader, x, cell_of(reader, x));
        place[1] = number_in(reader, y, cell_of(reader, y)) * reader->y_unit;
        return;
    }
    char numbers[128], *rest = numbers;
    snprintf(numbers, sizeof numbers, "%s", cell_of(reader, FIELD_PLACE));
    for (int i = 0; i < 2 || (i < 3 && rest); i++)
        place[i] = number_in(reader, FIELD_PLACE, rest ? strsep(&rest, " ") : "");
}

static bool is_sum(const char *cell) {
    return *cell > '9' && (text_same(cell, "total") || text_same(cell, "sum") || text_same(cell, "mean") ||
                           text_same(cell, "average"));
}

static void add_sighting(Reader *reader, Field clock, Field x, Field y) {
    Rows *rows = reader->rows;
    const char *id = cell_of(reader, FIELD_PERSON);
    if (cell_is_error(id))
        fail(rows->scope, rows->place, "the id '%.40s' is a spreadsheet's error; mend or remove this row",
             id);
    double place[3] = {NAN, NAN, NAN}, time = NAN, number;
    if (!is_sum(id) && !is_sum(*rows->cells.at)) {
        time = number_in(reader, clock, cell_of(reader, clock)) * reader->time_unit;
        read_place(reader, x, y, place);
    }
    char whole[32]; // NumPy writes 7 as 7.0 or 7.000e+00
    if (strpbrk(id, ".,") && !text_may_group_thousands(id) && text_number(id, &number) &&
        number == round(number) && fabs(number) < 1e15) {
        snprintf(whole, sizeof whole, "%lld", (long long)number);
        id = whole;
    }
    if (isnan(place[0] + place[1])) {
        sightings_leave_out(reader->sightings, rows->place);
        return;
    }
    int person = sightings_add(reader->sightings, id, time, vec_from(place), rows->place);
    double height = height_in_metres(reader);
    if (height > 0)
        reader->sightings->heights[person] = height;
}

void read_text(Sightings *sightings, Lines *lines) {
    Reader reader = {.sightings = sightings};
    if (sightings->hints.columns)
        reader.given = columns_parse(sightings->scope, sightings->hints.columns);
    Rows *rows = reader.rows = rows_open(lines, (RowFormat){find_time, read_facts, .lenient = true}, &reader);
    if (!rows->first_line)
        return;
    settle_columns_and_units(&reader);
    const int *at = reader.columns.at;
    while (rows_next(rows)) {
        add_sighting(&reader, columns_clock(&reader.columns), FIELD_X, FIELD_Y);
        if (at[FIELD_END_TIME] >= 0 && at[FIELD_END_X] >= 0 && at[FIELD_END_Y] >= 0)
            add_sighting(&reader, FIELD_END_TIME, FIELD_END_X, FIELD_END_Y);
    }
    rows_check_commas(rows);
    if (reader.first_unread.line)
        note(sightings->scope, reader.first_unread,
             "warning: a z or a height that is no number, as here, is not used");
}
