#include "tools/subject/trc.h"

#include "base/file.h"
#include "base/text.h"
#include "tools/table/rows.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE_MB = 512, MOST_MARKERS = 2000, FIRST_MARKER_COLUMN = 2 };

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
    Trial *trial = context;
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
    return vec_length(vec_from(xyz)) > 0 ? vec_from(xyz) : vec3(NAN, 0, 0);
}

Trial trc_read(Scope *scope, const char *path) {
    static const RowFormat FORMAT = {
        find_time, read_title,
        "no line names the markers; a .trc file has one that starts with 'Frame#' and 'Time'",
        .lenient = true};
    Scope *scratch = scope_child(scope);
    Trial trial = {.path = path};
    Lines *lines = lines_open(scratch, path, MEGABYTES(LARGEST_FILE_MB), NOWHERE);
    Rows *rows = rows_open(lines, FORMAT, &trial);
    const double *scales = read_names(scope, &rows->header, &trial);
    Place error = NOWHERE, timeless = NOWHERE;
    for (int points = 0; rows_next(rows);) {
        if (!cell_is_number(rows_cell(rows, rows->time_column))) {
            timeless = timeless.line ? timeless : rows->place;
            continue;
        }
        if ((size_t)points > lines->size)
            fail(scope, rows->header.place, "most rows lack most of these markers; remove the empty ones");
        for (int m = 0; m < trial.marker_count; m++)
            *APPEND(scope, trial.points, points) =
                vec_scale(read_point(rows, FIRST_MARKER_COLUMN + 3 * m, &error), scales[m]);
        trial.frame_count++;
    }
    if (!trial.frame_count)
        fail(scope, rows->header.place,
             "no rows of numbers follow the markers' names; export the trial again");
    rows_check_commas(rows);
    if (timeless.line)
        note(scope, timeless, "rows whose time is not a number, such as this, are left out");
    if (error.line)
        note(scope, error, "a spreadsheet's errors, such as the one here, are taken as gaps");
    scope_destroy(scratch);
    return trial;
}

static int by_size(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double trial_distance(Scope *scope, const Trial *trial, const int from[2], const int to[2]) {
    double *distances = NEW(scope, double, trial->frame_count);
    int count = 0;
    for (int f = 0; f < trial->frame_count; f++) {
        const Vec3 *points = &trial->points[f * trial->marker_count];
        distances[count] = vec_distance(vec_lerp(points[from[0]], points[from[1]], 0.5),
                                        vec_lerp(points[to[0]], points[to[1]], 0.5));
        count += isfinite(distances[count]) != 0;
    }
    qsort(distances, (size_t)count, sizeof(double), by_size);
    return count ? (distances[(count - 1) / 2] + distances[count / 2]) / 2 : NAN;
}
