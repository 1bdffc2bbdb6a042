// The marker trajectories of a C3D file.
#include "base/names.h"
#include "base/text.h"
#include "tools/capture/force_plates.h"
#include "tools/capture/trial.h"

#include <string.h>

// A list of more than 255 labels goes on in LABELS2, LABELS3 and so on.
static const char **read_labels(const C3d *c3d) {
    const char **labels = NEW(c3d->scope, const char *, c3d->point_count);
    int count = 0;
    for (int part = 1; count < c3d->point_count; part++) {
        const C3dParameter *list =
            c3d_find(c3d, "POINT", part == 1 ? "LABELS" : scope_format(c3d->scope, "LABELS%d", part));
        if (!list)
            break;
        for (size_t i = 0; count < c3d->point_count && (labels[count] = c3d_text(c3d, list, i)); i++)
            count++;
    }
    return labels;
}

// Clinical software stores the angles and loads that it has computed as if they were points.
static void unlabel_computed(const C3d *c3d, const char **labels) {
    for (const char *const *kind = WORDS("ANGLES", "FORCES", "MOMENTS", "POWERS", "SCALARS"); *kind; kind++) {
        const C3dParameter *list = c3d_find(c3d, "POINT", *kind);
        const char *name;
        for (size_t i = 0; i < (size_t)c3d->point_count && (name = c3d_text(c3d, list, i)); i++)
            for (int p = 0; p < c3d->point_count; p++)
                labels[p] = labels[p] && strcmp(labels[p], name) != 0 ? labels[p] : NULL;
    }
}

Trial trial_read_c3d(Scope *scope, const char *path, Place named_at) {
    const C3d *c3d = c3d_read(scope, path, named_at);
    const char **labels = read_labels(c3d);
    unlabel_computed(c3d, labels);
    Trial trial = {.path = path,
                   .unit = c3d_length_unit(c3d),
                   .frame_count = c3d->frame_count,
                   .times = NEW(scope, double, c3d->frame_count),
                   .up = force_plates_up(c3d),
                   .c3d = c3d};
    int *points = NEW(scope, int, c3d->point_count);
    for (int p = 0; p < c3d->point_count; p++)
        if (labels[p] && *labels[p]) {
            points[trial.marker_count] = p;
            *APPEND(scope, trial.names, trial.marker_count) = labels[p];
        }
    if (!trial.marker_count)
        fail(scope, IN_FILE(path), "the file has no labelled markers; label them, and export it again");
    trial.points = NEW(scope, Vec3, (size_t)trial.frame_count * (size_t)trial.marker_count);
    for (int f = 0; f < trial.frame_count; f++) {
        trial.times[f] = c3d->start + f / c3d->rate;
        Vec3 *frame = trial_frame(&trial, f);
        for (int m = 0; m < trial.marker_count; m++)
            if (!c3d_point(c3d, f, points[m], &frame[m]))
                frame[m] = GAP;
    }
    return trial;
}
