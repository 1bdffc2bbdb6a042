// The pose that best fits one frame of markers. As in OpenSim, it minimises
//     Σ w |marker − seen|² / Σ w  +  Σ w (coordinate − value)².
// Joints' springs then share out what the markers leave open, such as the bend of a spine.
#pragma once

#include "body/skeleton/loops.h"
#include "tools/subject/ik_tasks.h"

typedef struct {
    Marker marker; // on the body
    int column;    // of the trial
    double weight;
} TrackedMarker;

typedef struct PoseFit PoseFit;

// It keeps `markers` and `tasks`.
PoseFit *pose_fit_create(Scope *scope, const Skeleton *skeleton, const TrackedMarker *markers, int count,
                         const IkTasks *tasks);
// Chooses the frame. `points` are the trial's, in metres. The dofs that are `anchored`, which may be NULL,
// stay near where a solve starts them.
void pose_fit_aim(PoseFit *fit, const Vec3 *points, double time, const bool *anchored);
// Improves `q`, and returns the weighted RMS error in metres.
double pose_fit_solve(PoseFit *fit, double *q);
// The same with no first guess.
double pose_fit_search(PoseFit *fit, double *q);
// How far each dof would stray about `q` for a metre of noise in the markers, in rad or m. It is infinite for
// one that moves none that is seen.
void pose_fit_uncertainty(PoseFit *fit, const double *q, double *spreads);
