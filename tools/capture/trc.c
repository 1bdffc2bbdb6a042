// Marker trajectories in a .trc file, read as labs save them.
#include "base/file.h"
#include "base/text.h"
#include "body/model/body.h"
#include "tools/capture/trial.h"
#include "tools/table/rows.h"

#include <string.h>

enum { LARGEST_FILE_MB = 512, FIRST_MARKER_COLUMN = 2 };

typedef struct {
    Trial trial;
    bool rate_follows; // the last line named DataRate first
    double rate;       // frames a second; 0 if it is not stated
} Titles;

// Names stand side by side, or over the first of their three columns; there a marker may have none.
static bool names_marker(const Header *header, int column) {
    bool spaced = header->count > 3 && !*header->headings[3].text && header->count % 3 == 0;
    return *header->headings[column].text || (spaced && column % 3 == FIRST_MARKER_COLUMN);
}

static int find_time(void *context, Header *header) {
    (void)context;
    if (header->count <= FIRST_MARKER_COLUMN || !text_starts(header->headings[0].text, "frame") ||
        !text_starts(header->headings[1].text, "time"))
        return -1;
    header->width = FIRST_MARKER_COLUMN;
    for (int c = FIRST_MARKER_COLUMN; c < header->count; c++)
        header->width += 3 * names_marker(header, c);
    return 1;
}

// The unit is a cell of its own above the names. Below them, a line labels the axes.
static bool read_title(void *context, const Rows *rows, const char *line) {
    Titles *titles = context;
    Trial *trial = &titles->trial;
    line += strspn(line, " \t\"");
    if (titles->rate_follows) {
        char first[32] = "";
        sscanf(line, "%31[0-9.]", first);
        text_number(first, &titles->rate);
    }
    titles->rate_follows = text_starts(line, "DataRate");
    for (int c = 0; c < rows->cells.count && !rows->header.count && trial->unit == 0; c++) {
        Unit unit = unit_named(rows->cells.at[c]);
        bool in_a_phrase =
            text_same(unit.text, "in") && rows->cells.count > 1 && !cells_count_numbers(&rows->cells);
        trial->unit =
            unit.quantity == QUANTITY_LENGTH && !in_a_phrase && !strstr(line, "PathFileType") ? unit.size : 0;
    }
    return true;
}

// Returns the size of each marker's unit in the trial's. A name's last word is no unit: R_Knee_M is medial.
static double *read_names(Scope *scope, const Header *header, Trial *trial) {
    double *scales = NEW(scope, double, header->count);
    for (int c = FIRST_MARKER_COLUMN; c < header->count; c++) {
        const Heading *heading = &header->headings[c];
        if (!names_marker(header, c))
            continue;
        bool stated = heading->source == SOURCE_ROW ||
                      (heading->source == SOURCE_BRACKETS && heading->unit.quantity == QUANTITY_LENGTH);
        double size = stated ? heading_size(scope, heading, QUANTITY_LENGTH, 0, header->place) : 0;
        trial->unit = trial->unit > 0 ? trial->unit : size;
        scales[trial->marker_count] = stated ? size / trial->unit : 1;
        *APPEND(scope, trial->names, trial->marker_count) = scope_format(
            scope, "%s", stated && strpbrk(heading->text, "([/") ? heading->name : heading->text);
    }
    if (trial->marker_count > MOST_MARKERS)
        fail(scope, header->place, "there are more than %d markers; export fewer", MOST_MARKERS);
    return scales;
}

// Programs mark a gap with blanks, zeros or a word. `error` becomes the first place of a spreadsheet's error.
static Vec3 read_point(Rows *rows, int column, Place *error) {
    double xyz[3];
    for (int i = 0; i < 3; i++) {
        const char *cell = rows_cell(rows, column + i);
        if (rows_number(rows, cell, &xyz[i]))
            continue;
        if (cell_is_error(cell))
            *error = error->line ? *error : rows->place;
        else if (strpbrk(cell, "0123456789") && !strchr(cell, '#')) // Windows writes NaN as -1.#IND
            fail(rows->scope, rows->place,
                 "'%.40s' is not a number; write it without thousands marks, or leave it blank", cell);
    }
    double size = vec_length(vec_from(xyz));
    return size > 0 && size < LARGEST ? vec_from(xyz) : GAP;
}

// Times that are written to the millisecond, as 0.017 and 0.033, would put a jitter into every speed.
static void unround_times(Trial *trial, double rate) {
    const double rounding = 1.001e-3, start = trial->times[0]; // s
    for (int f = 0; f < trial->frame_count; f++)
        if (!(fabs(remainder(trial->times[f] - start, 1 / rate)) < fmin(rounding, 0.3 / rate)))
            return;
    for (int f = 0; f < trial->frame_count; f++)
        trial->times[f] = start + round((trial->times[f] - start) * rate) / rate;
}

static void read_frame(Scope *scope, Rows *rows, Trial *trial, const double *scales, Place *error) {
    int f = trial->frame_count++, points = f * trial->marker_count;
    trial->times = scope_grow(scope, trial->times, f, sizeof *trial->times);
    trial->lines = scope_grow(scope, trial->lines, f, sizeof *trial->lines);
    rows_number(rows, rows_cell(rows, rows->time_column), &trial->times[f]);
    trial->lines[f] = rows->place.line;
    for (int m = 0; m < trial->marker_count; m++)
        *APPEND(scope, trial->points, points) =
            vec_scale(read_point(rows, FIRST_MARKER_COLUMN + 3 * m, error), scales[m]);
}

Trial trial_read_trc(Scope *scope, const char *path, Place named_at) {
    static const RowFormat FORMAT = {
        find_time, read_title,
        "no line names the markers; a .trc file has one that starts with 'Frame#' and 'Time'",
        .lenient = true};
    Scope *scratch = scope_child(scope);
    Titles titles = {.trial.path = path};
    Lines *lines = lines_open(scratch, path, MEGABYTES(LARGEST_FILE_MB), named_at);
    Rows *rows = rows_open(lines, FORMAT, &titles);
    Trial trial = titles.trial;
    const double *scales = read_names(scope, &rows->header, &trial);
    Place error = NOWHERE, timeless = NOWHERE;
    while (rows_next(rows)) {
        if ((size_t)trial.frame_count * (size_t)trial.marker_count > lines->size)
            fail(scope, rows->header.place, "most rows lack most of these markers; remove the empty ones");
        if (cell_is_number(rows_cell(rows, rows->time_column)))
            read_frame(scope, rows, &trial, scales, &error);
        else if (!timeless.line)
            timeless = rows->place;
    }
    if (!trial.frame_count)
        fail(scope, rows->header.place,
             "no rows of numbers follow the markers' names; export the trial again");
    rows_check_commas(rows);
    const Unit *time_unit = &rows->header.headings[rows->time_column].unit;
    for (int f = 0; f < trial.frame_count && time_unit->quantity == QUANTITY_TIME; f++)
        trial.times[f] *= time_unit->size;
    if (titles.rate > 0)
        unround_times(&trial, titles.rate);
    if (timeless.line)
        note(scope, timeless, "rows whose time is not a number, such as this, are left out");
    if (error.line)
        note(scope, error, "a spreadsheet's errors, such as the one here, are taken as gaps");
    scope_destroy(scratch);
    return trial;
}
