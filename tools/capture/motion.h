// A recorded motion of a skeleton's free coordinates, with its speeds and accelerations.
#pragma once

#include "body/skeleton/skeleton.h"
#include "control/voluntary/plan.h"
#include "tools/table/table.h"

typedef struct {
    AngleUnit angles; // overrides the table's own, unless unstated
    double lowpass;   // in Hz; 0 for none
    bool held;        // each row is a pose of its own
    bool in_scenario; // advice then names a scenario's keys, not the command's flags
} MotionOptions;

// A table of coordinates, with its columns found and their units settled.
typedef struct {
    const Table *table;
    const int *columns;  // [dof_count]; -1 if the table lacks it
    const double *units; // [dof_count]: the rad or m in one of the column's units
    bool held;           // each row is a pose of its own
} MotionTable;

MotionTable motion_table_of(Scope *scope, const Skeleton *skeleton, Table *table, MotionOptions options);
// Fills a value a row for a dof that has a column, in radians or metres. Angles that wrap are made
// continuous, with a note.
void motion_table_values(Scope *scope, const Skeleton *skeleton, const MotionTable *source, int dof,
                         double *values);

typedef struct {
    int rows, dofs;
    const double *time;
    Motion values; // by rows
} RecordedMotion;

RecordedMotion recorded_motion_of(Scope *scope, const Skeleton *skeleton, Table *table,
                                  MotionOptions options);
// From poses that lie `stride` values apart, and begin with the skeleton's dofs. `path` is for messages.
RecordedMotion recorded_motion_through(Scope *scope, const Skeleton *skeleton, const double *time,
                                       const double *poses, int rows, int stride, MotionOptions options,
                                       const char *path);

// The rows from one time to another. Fails if there are none.
RecordedMotion recorded_motion_between(Scope *scope, RecordedMotion motion, double from, double until,
                                       const char *path);

static inline Motion recorded_motion_row(const RecordedMotion *trajectory, int row) {
    size_t at = (size_t)row * (size_t)trajectory->dofs;
    return (Motion){trajectory->values.q + at, trajectory->values.speed + at,
                    trajectory->values.acceleration + at};
}

// A third-order Butterworth filter run both ways, as in OpenSim, so that nothing lags. It filters in place.
void lowpass(Scope *scope, const double *time, double *values, int count, double cutoff);
