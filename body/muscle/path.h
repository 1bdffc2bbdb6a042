// A muscle's path through its points and over its wraps, in double precision.
#pragma once

#include "body/muscle/wrap.h"
#include "body/skeleton/skeleton.h"

enum { MOST_STRETCHES = MOST_PATH_POINTS * (1 + 2 * MOST_PATH_WRAPS) };
enum { MOST_DRAWN_POINTS = MOST_PATH_POINTS + MOST_PATH_WRAPS * ARC_POINTS };

// A part of a path that joins two bones. A unit tension puts `wrench` on `from` and its opposite on `to`, so
// the path lengthens at the wrench's power on the motion of `to` relative to `from`.
typedef struct {
    int from, to;
    Spatial wrench;
} Stretch;

// How a moving point lengthens the path for a unit of a dof, beyond the motion of its bone.
typedef struct {
    int dof;
    double slope;
} Slip;

typedef struct {
    double length;
    int stretch_count, slip_count;
    Stretch stretches[MOST_STRETCHES];
    Slip slips[3 * MOST_PATH_POINTS];
} Trace;

// The points that a picture of the path passes through, each with the bone that carries it.
typedef struct {
    int count;
    Vec3 points[MOST_DRAWN_POINTS];
    int bones[MOST_DRAWN_POINTS];
} Drawing;

// Whether the path is only fixed points.
bool path_is_plain(const Path *path);
// False for a conditional point that is off in this pose.
bool path_point_counts(const PathPoint *point, const Pose *pose);
// One of the path's wraps, as the stretch between the points `from` and `to` meets it.
Obstacle path_obstacle(const Path *path, const Skeleton *skeleton, const PathWrap *use, int from, int to);
// `drawing` may be NULL.
void path_trace(const Path *path, const Pose *pose, Trace *trace, Drawing *drawing);
// Adds each dof's moment arm, which is minus the slope of the length, to `arms`.
void trace_add_arms(const Trace *trace, const Pose *pose, double *arms);
// Marks every dof that can change the path's length.
void path_mark_dofs(const Path *path, const Skeleton *skeleton, bool *marks);
