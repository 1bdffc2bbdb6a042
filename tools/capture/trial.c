#include "tools/capture/trial.h"

#include "base/text.h"
#include "tools/table/table.h"

#include <stdlib.h>
#include <string.h>

bool is_trial(const char *path) {
    return text_ends(path, ".trc") || text_ends(path, ".c3d");
}

Trial trial_read(Scope *scope, const char *path, Place named_at) {
    return (text_ends(path, ".c3d") ? trial_read_c3d : trial_read_trc)(scope, path, named_at);
}

const char *marker_label(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

int trial_find(const Trial *trial, const char *name) {
    for (int m = 0; m < trial->marker_count; m++)
        if (!strcmp(trial->names[m], name))
            return m;
    for (int m = 0; m < trial->marker_count; m++)
        if (text_same(marker_label(trial->names[m]), marker_label(name)))
            return m;
    return -1;
}

Trial trial_frames(const Trial *trial, int first, int end) {
    Trial part = *trial;
    part.frame_count = end - first;
    part.times += first;
    part.lines = trial->lines ? trial->lines + first : NULL;
    part.points = trial_frame(trial, first);
    return part;
}

Trial trial_between(Scope *scope, const Trial *trial, double from, double until) {
    RowRange range = rows_between(scope, trial->times, trial->frame_count, from, until, trial->path);
    return trial_frames(trial, range.first, range.end);
}

static int by_size(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double trial_distance(Scope *scope, const Trial *trial, const int from[2], const int to[2]) {
    double *distances = NEW(scope, double, trial->frame_count);
    int count = 0;
    for (int f = 0; f < trial->frame_count; f++) {
        const Vec3 *points = trial_frame(trial, f);
        distances[count] = vec_distance(vec_lerp(points[from[0]], points[from[1]], 0.5),
                                        vec_lerp(points[to[0]], points[to[1]], 0.5));
        count += isfinite(distances[count]) != 0;
    }
    qsort(distances, (size_t)count, sizeof(double), by_size);
    return count ? (distances[(count - 1) / 2] + distances[count / 2]) / 2 : NAN;
}

double trial_settle_unit(Scope *scope, const Trial *trial, double ratio) {
    double size = ratio * trial->unit; // the person's over the body's, if the unit is as stated
    double likeliest = ratio > 250 ? 1e-3 : ratio > 10 ? 1e-2 : 1;
    double unit = size > 0.3 && size < 2 ? trial->unit : likeliest;
    if (unit != trial->unit)
        note(scope, IN_FILE(trial->path), "%s, and the markers' distances are taken as %s",
             trial->unit > 0 ? "warning: no person has that size in the header's unit"
                             : "no known unit is stated",
             unit == 1      ? "metres"
             : unit == 1e-2 ? "centimetres"
                            : "millimetres");
    return unit;
}
