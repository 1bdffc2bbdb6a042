// Marker trajectories, from a .trc or a .c3d file.
#pragma once

#include "tools/capture/c3d.h"

typedef struct {
    const char *path;
    double unit; // metres in one of the file's units; 0 if it does not say
    const char **names;
    int marker_count, frame_count;
    double *times;  // [frame_count], s
    int *lines;     // [frame_count]; NULL in a binary file
    Vec3 *points;   // [frame_count][marker_count], in the file's units; x is NaN in a gap
    Vec3 up;        // the file's upward axis; zero if it does not say
    const C3d *c3d; // which may also hold force plates; NULL for a .trc
} Trial;

#define GAP ((Vec3){NAN, 0, 0})

static inline bool is_seen(Vec3 point) {
    return !isnan(point.x);
}
static inline Vec3 *trial_frame(const Trial *trial, int frame) {
    return &trial->points[(size_t)frame * (size_t)trial->marker_count];
}

// From a lab's axes to ours: the least turn that takes its `up` to y.
static inline Mat3 turn_upright(Vec3 up) {
    return up.y < -0.5 ? rotation_about(vec_axis(0), M_PI) : rotation_between(up, vec_axis(1));
}

// Whether the file's name ends in .trc or .c3d.
bool is_trial(const char *path);
Trial trial_read(Scope *scope, const char *path, Place named_at);
// The two readers that it chooses between.
Trial trial_read_trc(Scope *scope, const char *path, Place named_at);
Trial trial_read_c3d(Scope *scope, const char *path, Place named_at);

// A marker's name without the subject's, as RKNE for Ann:RKNE.
const char *marker_label(const char *name);
// The marker of this name, whatever its letter case or subject; or -1.
int trial_find(const Trial *trial, const char *name);
// The frames from `first` up to `end`, which share the trial's memory.
Trial trial_frames(const Trial *trial, int first, int end);
// The frames from one time to another. Fails if there are none.
Trial trial_between(Scope *scope, const Trial *trial, double from, double until);

// The median distance between the midpoints of two pairs of markers, or NaN if no frame has them all. A pair
// may be one marker twice.
double trial_distance(Scope *scope, const Trial *trial, const int from[2], const int to[2]);
// The metres in one of the file's units, given a distance in those over the same on the body. People differ
// far less than units do, so that settles a unit that is missing or wrong, with a note.
double trial_settle_unit(Scope *scope, const Trial *trial, double ratio);
